Require Import ZArith Lia.
From Counterdice Require Import Dares.
Open Scope Z_scope.

(* F left place: the game's recurrence, where place 1 speaks now. *)
Definition recurrence p y (F : Z -> Z -> Prop) := forall x, 1 <= x ->
  (F x 1 <-> exists k, 1 <= k <= y /\ k < x /\ F (x - k) p) /\
  forall s, 2 <= s <= p -> (F x s <-> forall k, 1 <= k <= y -> k < x -> F (x - k) (s - 1)).
Definition place p s t := if t <=? s then s - t + 1 else s - t + 1 + p.

Lemma solve p y F x s : recurrence p y F -> 1 <= s <= p -> 1 <= x -> (safe x p y s <-> F x s).
Proof.
  intros R S X.
  assert (N : forall t, 1 <= t <= p -> 1 <= next p t <= p /\
    (t = s -> place p s t = 1 /\ place p s (next p t) = p) /\
    (t <> s -> 2 <= place p s t <= p /\ place p s (next p t) = place p s t - 1)).
  { intros t T. unfold place, next. destruct (Z.eqb_spec t p), (Z.leb_spec t s), (Z.leb_spec 1 s), (Z.leb_spec (t + 1) s); lia. }
  assert (G : forall l, 0 <= l -> forall c t, l = x - c -> 1 <= l -> 1 <= t <= p -> (avoids x p y s c t <-> F l (place p s t))).
  { refine (Z_lt_induction _ _). intros l IH c t -> Hl T.
    destruct (N t T) as (T' & Own & Other). destruct (R _ Hl) as [R1 R2].
    assert (I : forall k, 1 <= k -> c + k < x -> (avoids x p y s (c + k) (next p t) <-> F (x - c - k) (place p s (next p t))))
      by (intros; apply IH; lia).
    destruct (Z.eq_dec t s) as [E|E].
    - destruct (Own E) as [-> P]. rewrite P in I. rewrite R1. subst t. split.
      + inversion 1; subst; [|easy]. exists k. rewrite <- I by lia. intuition lia.
      + intros (k & K & K' & H). apply own_go with k; [lia|lia|]. apply I; [lia|lia|easy].
    - destruct (Other E) as [B P]. rewrite P in I. rewrite (R2 _ B). split.
      + inversion 1 as [|? ? ? A]; subst; [easy|]. intros. apply I; try apply A; lia.
      + intros H. apply other_go; [easy|]. intros. apply I; try apply H; lia. }
  unfold safe. rewrite (G x) by lia. unfold place. destruct (Z.leb_spec 1 s); [|lia]. now rewrite Z.sub_add.
Qed.

Lemma mod_back x k m : 1 <= k <= m -> (x - k) mod m = if k <=? x mod m then x mod m - k else x mod m - k + m.
Proof.
  intros. pose proof (Z.div_mod x m). pose proof (Z.mod_pos_bound x m). symmetry.
  destruct (Z.leb_spec k (x mod m)); [apply Z.mod_unique with (x / m)|apply Z.mod_unique with (x / m - 1)]; lia.
Qed.

Lemma step_one p : 2 <= p -> recurrence p 1 (fun x s => x mod p <> s mod p).
Proof.
  intros P x X. pose proof (Z.mod_pos_bound x p). pose proof (Z.mod_small x p).
  pose proof (mod_back x 1 p) as B. split.
  - rewrite Z.mod_same, (Z.mod_small 1) by lia. destruct (Z.leb_spec 1 (x mod p)).
    all: split; [exists 1; lia|intros (k & K & ? & ?); replace k with 1 in * by lia; lia].
  - intros s S. rewrite (Z.mod_small (s - 1)) by lia.
    assert (s = p /\ s mod p = 0 \/ s < p /\ s mod p = s)
      by (destruct (Z.eq_dec s p) as [->|]; [rewrite Z.mod_same|rewrite Z.mod_small]; lia).
    destruct (Z.leb_spec 1 (x mod p)).
    all: split; [intros ? k ? ?; replace k with 1 in * by lia; lia|intros A; specialize (A 1); lia].
Qed.

Lemma two_players y : 1 <= y -> recurrence 2 y (fun x s => x mod (y + 1) = 1 <-> s = 2).
Proof.
  intros Y x X. pose proof (Z.mod_pos_bound x (y + 1)). pose proof (Z.mod_small x (y + 1)).
  assert (W : x mod (y + 1) <> 1 <-> exists k, 1 <= k <= y /\ k < x /\ (x - k) mod (y + 1) = 1).
  { split.
    - intros. destruct (Z.eq_dec (x mod (y + 1)) 0); [exists y|exists (x mod (y + 1) - 1)];
        rewrite mod_back by lia; destruct (_ <=? _) eqn:?; lia.
    - intros (k & K & _ & E). rewrite mod_back in E by lia. destruct (_ <=? _) eqn:?; lia. }
  destruct W as [W1 W2]. split; [split|intros s S; split].
  - intros. destruct W1 as [k ?]; [lia|exists k; lia].
  - intros [k ?]. lapply W2; [lia|exists k; lia].
  - intros ? k ? ?. destruct (Z.eq_dec ((x - k) mod (y + 1)) 1); [lapply W2; [lia|exists k; lia]|lia].
  - intros A. destruct (Z.eq_dec (x mod (y + 1)) 1); [lia|]. destruct W1 as [k ?]; [lia|]. specialize (A k). lia.
Qed.

Lemma general p y : 3 <= p -> 2 <= y -> recurrence p y (fun x s =>
  x < s \/ (s - 1) * y + 2 <= x <= p + y + s - 2
  \/ (y = 2 /\ s = 1 /\ (x = 2 * p + 1 \/ x = 2 * p + 2)) \/ (y = 2 /\ s = 2 /\ x = 2 * p + 3)).
Proof.
  intros P Y x X. split; [split|intros s S; split].
  - intros [?|[?|[(-> & ?)|?]]]; [lia|exists (Z.min y (x - 1)); lia|exists (x - 2 * p); lia|lia].
  - intros (k & ?). destruct (Z.eq_dec y 2) as [->|]; [lia|].
    assert (0 <= (p - 3) * (y - 3)) by nia. lia.
  - intros ? k ? ?. destruct (Z.eq_dec s 2) as [->|]; lia.
  - intros A. destruct (Z_lt_dec x s); [lia|]. destruct (Z_lt_dec x ((s - 1) * y + 2)).
    + exfalso. specialize (A (Z.min y (x - s + 1))). assert (0 <= (s - 2) * (y - 2)) by nia.
      destruct (Z.eq_dec y 2) as [->|]; lia.
    + pose proof (A 1). destruct (Z.eq_dec y 2) as [->|]; [pose proof (A 2)|]; lia.
Qed.

Theorem dares_holds : dares.
Proof.
  intros x p y s X P Y S. unfold closed_form.
  destruct (Z.eqb_spec y 1) as [->|]; [exact (solve _ _ _ x s (step_one p P) S X)|].
  destruct (Z.eqb_spec p 2) as [->|]; [exact (solve _ _ _ x s (two_players y Y) S X)|].
  refine (solve _ _ _ x s (general p y _ _) S X); lia.
Qed.
Print Assumptions dares_holds.
