(* The proof of the closed form for 21 Dares, and of Theorem 1 from it.

   Whether a seat is safe depends only on how far the count is from x, and on the seat's place in
   the queue to speak. The rules give a recurrence in these two numbers, and any solution of it
   describes the safe seats. Each of the closed form's three cases is such a solution: steps of
   one, two players, and the general case. *)
Require Import ZArith Lia.
From Counterdice Require Import Dares.
Open Scope Z_scope.

(** * The recurrence *)

(* Read F x s as: with x left to count, the player at place s of the queue is safe. The player at
   place 1 speaks, needs one good step, and goes to place p. Any other player must survive every
   step, and moves up one place. *)
Definition recurrence p y (F : Z -> Z -> Prop) := forall x, 1 <= x ->
  (F x 1 <-> exists k, 1 <= k <= y /\ k < x /\ F (x - k) p) /\
  forall s, 2 <= s <= p -> (F x s <-> forall k, 1 <= k <= y -> k < x -> F (x - k) (s - 1)).

(* This is the place of seat s in the queue when seat t is to speak. *)
Definition place p s t := if t <=? s then s - t + 1 else s - t + 1 + p.

(* The turn always passes to one of the p seats. *)
Lemma next_is_seat p t : 1 <= t <= p -> 1 <= next p t <= p.
Proof. unfold next. destruct (Z.eqb_spec t p); lia. Qed.

(* The speaker is at the front of the queue, and then goes to the back. *)
Lemma place_of_speaker p s : 1 <= s <= p -> place p s s = 1 /\ place p s (next p s) = p.
Proof.
  unfold place, next.
  destruct (Z.eqb_spec s p), (Z.leb_spec s s), (Z.leb_spec 1 s), (Z.leb_spec (s + 1) s); lia.
Qed.

(* Any other seat is further back, and moves up one place. *)
Lemma place_of_other p s t : 1 <= s <= p -> 1 <= t <= p -> t <> s ->
  2 <= place p s t <= p /\ place p s (next p t) = place p s t - 1.
Proof.
  unfold place, next.
  destruct (Z.eqb_spec t p), (Z.leb_spec t s), (Z.leb_spec 1 s), (Z.leb_spec (t + 1) s); lia.
Qed.

(* On its own go, a seat is safe exactly when some step leaves it safe. *)
Lemma avoids_own_go x p y s c :
  avoids x p y s c s <-> exists k, 1 <= k <= y /\ c + k < x /\ avoids x p y s (c + k) (next p s).
Proof.
  split.
  - inversion 1; [eauto|easy].
  - intros (k & Step & Short & Safe). now apply own_go with k.
Qed.

(* On another's go, it is safe exactly when every step short of x leaves it safe. *)
Lemma avoids_other_go x p y s c t : t <> s ->
  avoids x p y s c t <-> forall k, 1 <= k <= y -> c + k < x -> avoids x p y s (c + k) (next p t).
Proof.
  intros Other. split.
  - inversion 1; [congruence|assumption].
  - now apply other_go.
Qed.

(* A solution of the recurrence describes every position, by induction on what is left to count. *)
Lemma solve_position p y F x s : recurrence p y F -> 1 <= s <= p ->
  forall rest, 0 <= rest -> forall c t, rest = x - c -> 1 <= rest -> 1 <= t <= p ->
    (avoids x p y s c t <-> F rest (place p s t)).
Proof.
  intros Rec Seat. refine (Z_lt_induction _ _). intros rest IH c t -> Rest Turn.
  destruct (Rec _ Rest) as [Front Behind].
  assert (After : forall k, 1 <= k -> c + k < x ->
    (avoids x p y s (c + k) (next p t) <-> F (x - c - k) (place p s (next p t)))).
  { intros k Step Short. apply IH; try lia. now apply next_is_seat. }
  destruct (Z.eq_dec t s) as [->|Other].
  - (* Seat s speaks: the same step serves on both sides. *)
    destruct (place_of_speaker p s Seat) as [-> Back].
    rewrite Back in After. rewrite avoids_own_go, Front.
    split; intros (k & Step & Short & Safe); exists k.
    + rewrite <- After by lia. repeat split; [lia..|exact Safe].
    + rewrite After by lia. repeat split; [lia..|exact Safe].
  - (* Another seat speaks: both sides range over the same steps. *)
    destruct (place_of_other p s t Seat Turn Other) as [Place Up].
    rewrite Up in After. rewrite (avoids_other_go _ _ _ _ _ _ Other), (Behind _ Place).
    split; intros Safe k Step Short; apply After; try apply Safe; lia.
Qed.

(* At the start all of x is left to count, and seat s is at place s. *)
Lemma solve p y F x s : recurrence p y F -> 1 <= s <= p -> 1 <= x -> (safe x p y s <-> F x s).
Proof.
  intros Rec Seat X. unfold safe.
  rewrite (solve_position p y F x s Rec Seat x) by lia.
  unfold place. destruct (Z.leb_spec 1 s); [|lia].
  now rewrite Z.sub_add.
Qed.

(** * Steps of one *)

(* Subtracting k lowers a remainder by k, and wraps round at most once. *)
Lemma mod_back x k m : 1 <= k <= m ->
  (x - k) mod m = if k <=? x mod m then x mod m - k else x mod m - k + m.
Proof.
  intros Step. pose proof (Z.div_mod x m). pose proof (Z.mod_pos_bound x m).
  symmetry. destruct (Z.leb_spec k (x mod m)).
  - apply Z.mod_unique with (x / m); lia.
  - apply Z.mod_unique with (x / m - 1); lia.
Qed.

(* A seat's number is its own remainder, except that the last seat has remainder 0. *)
Lemma seat_mod p s : 1 <= s <= p -> (s = p /\ s mod p = 0) \/ (s < p /\ s mod p = s).
Proof.
  intros Seat. destruct (Z.eq_dec s p) as [->|].
  - rewrite Z.mod_same; lia.
  - rewrite Z.mod_small; lia.
Qed.

(* With y = 1 nobody has a choice. Each go lowers both x and the place by one, modulo p. *)
Lemma step_one p : 2 <= p -> recurrence p 1 (fun x s => x mod p <> s mod p).
Proof.
  intros P x X.
  pose proof (Z.mod_pos_bound x p) as Bound. pose proof (Z.mod_small x p) as Small.
  assert (Back : (x mod p = 0 /\ (x - 1) mod p = p - 1)
                 \/ (1 <= x mod p /\ (x - 1) mod p = x mod p - 1)).
  { rewrite mod_back by lia. destruct (Z.leb_spec 1 (x mod p)); lia. }
  split.
  - (* The speaker. *)
    rewrite Z.mod_same, (Z.mod_small 1) by lia. split.
    + exists 1. lia.
    + intros (k & Step & Short & Safe). replace k with 1 in * by lia. lia.
  - (* The others. *)
    intros s Seat. pose proof (seat_mod p s). rewrite (Z.mod_small (s - 1)) by lia. split.
    + intros Safe k Step Short. replace k with 1 in * by lia. lia.
    + intros Safe. specialize (Safe 1). lia.
Qed.

(** * Two players *)

(* A step can reach the remainder 1 modulo y + 1 from every remainder but 1 itself. *)
Lemma reach_remainder_one x y : 1 <= x -> 1 <= y ->
  x mod (y + 1) <> 1 <-> exists k, 1 <= k <= y /\ k < x /\ (x - k) mod (y + 1) = 1.
Proof.
  intros X Y. pose proof (Z.mod_pos_bound x (y + 1)). pose proof (Z.mod_small x (y + 1)).
  split.
  - intros NotOne. destruct (Z.eq_dec (x mod (y + 1)) 0).
    + exists y. rewrite mod_back by lia. destruct (_ <=? _) eqn:?; lia.
    + exists (x mod (y + 1) - 1). rewrite mod_back by lia. destruct (_ <=? _) eqn:?; lia.
  - intros (k & Step & _ & One). rewrite mod_back in One by lia. destruct (_ <=? _) eqn:?; lia.
Qed.

(* So the speaker loses exactly at the remainder 1, and otherwise leaves it to the opponent. *)
Lemma two_players y : 1 <= y -> recurrence 2 y (fun x s => x mod (y + 1) = 1 <-> s = 2).
Proof.
  intros Y x X. destruct (reach_remainder_one x y X Y) as [Reach OnlyThen].
  split; [split|intros s Seat; split].
  - (* A safe speaker has a good step. *)
    intros Safe. destruct Reach as [k Good]; [lia|]. exists k. lia.
  - (* A speaker with a good step is safe. *)
    intros [k Good]. enough (x mod (y + 1) <> 1) by lia.
    apply OnlyThen. exists k. lia.
  - (* If the second player is safe, no step reaches the remainder 1. *)
    intros Safe k Step Short. enough ((x - k) mod (y + 1) <> 1) by lia.
    intros One. apply OnlyThen; [exists k|]; lia.
  - (* If no step reaches it, the second player is safe. *)
    intros Safe. destruct (Z.eq_dec (x mod (y + 1)) 1) as [|NotOne]; [lia|].
    destruct (Reach NotOne) as [k Good]. specialize (Safe k). lia.
Qed.

(** * Three or more players, with steps of up to two or more *)

(* A player is safe if the game must end before the player's first go; or if the player can use
   that go to end it before the second; or in three cases with y = 2 that take a second go. *)
Definition general_form p y x s :=
  x < s \/ (s - 1) * y + 2 <= x <= p + y + s - 2
  \/ (y = 2 /\ s = 1 /\ (x = 2 * p + 1 \/ x = 2 * p + 2)) \/ (y = 2 /\ s = 2 /\ x = 2 * p + 3).

(* The speaker is safe exactly when some step leaves a count that is safe for the last place. *)
Lemma general_speaker p y x : 3 <= p -> 2 <= y -> 1 <= x ->
  general_form p y x 1 <-> exists k, 1 <= k <= y /\ k < x /\ general_form p y (x - k) p.
Proof.
  unfold general_form. intros P Y X. split.
  - intros [Early|[Interval|[(-> & Late)|Second]]]; [lia| | |lia].
    + (* The longest step short of x leaves less than p. *)
      exists (Z.min y (x - 1)). lia.
    + (* With y = 2, leaving 2p is safe too. *)
      exists (x - 2 * p). lia.
  - (* For y >= 3 the last place's interval is empty, since (p - 2)(y - 2) > 0. *)
    intros (k & Good). destruct (Z.eq_dec y 2) as [->|]; [lia|].
    assert (0 < (p - 2) * (y - 2)) by nia. lia.
Qed.

(* Any other place is safe exactly when every step leaves a count that is safe one place up. *)
Lemma general_other p y x s : 3 <= p -> 2 <= y -> 1 <= x -> 2 <= s <= p ->
  general_form p y x s <-> forall k, 1 <= k <= y -> k < x -> general_form p y (x - k) (s - 1).
Proof.
  unfold general_form. intros P Y X Seat. split.
  - intros Safe k Step Short. destruct (Z.eq_dec s 2) as [->|]; lia.
  - intros Safe. destruct (Z_lt_dec x s); [lia|].
    destruct (Z_lt_dec x ((s - 1) * y + 2)).
    + (* From s up to the interval, some step lands in the same gap for place s - 1. *)
      exfalso. specialize (Safe (Z.min y (x - s + 1))).
      assert (0 <= (s - 2) * (y - 2)) by nia.
      destruct (Z.eq_dec y 2) as [->|]; lia.
    + (* From the interval on, the step 1 decides, with the step 2 if y = 2. *)
      pose proof (Safe 1). destruct (Z.eq_dec y 2) as [->|]; [pose proof (Safe 2)|]; lia.
Qed.

(* These are the two halves of the recurrence. *)
Lemma general p y : 3 <= p -> 2 <= y -> recurrence p y (general_form p y).
Proof.
  intros P Y x X. split.
  - now apply general_speaker.
  - intros s Seat. now apply general_other.
Qed.

(** * The theorems *)

(* Each case of the closed form solves the recurrence. *)
Theorem dares_closed_form_holds : dares_closed_form.
Proof.
  intros x p y s X P Y Seat. unfold closed_form.
  destruct (Z.eqb_spec y 1) as [->|]; [|destruct (Z.eqb_spec p 2) as [->|]].
  - exact (solve _ _ _ x s (step_one p P) Seat X).
  - exact (solve _ _ _ x s (two_players y Y) Seat X).
  - refine (solve _ _ _ x s (general p y _ _) Seat X); lia.
Qed.

(* Everyone gets a go, so x < s is impossible. Since (p - 2)(y - 2) > 0, the last seat's interval
   is empty, and those of the other seats end at (p - 1)y or sooner. *)
Theorem dares_theorem_1_holds : dares_theorem_1.
Proof.
  unfold dares_theorem_1, everyone_gets_a_go. intros x p y s P Y Go Seat Safe.
  assert (Product : 0 < (p - 2) * (y - 2)) by nia.
  apply dares_closed_form_holds in Safe; try lia.
  unfold closed_form in Safe.
  destruct (Z.eqb_spec y 1); [lia|].
  destruct (Z.eqb_spec p 2); [lia|].
  destruct (Z.eq_dec s p) as [->|]; lia.
Qed.

Print Assumptions dares_closed_form_holds.
Print Assumptions dares_theorem_1_holds.
