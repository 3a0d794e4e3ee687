(* Candy passing settles with at least 3n - 2 candies.

   A student who holds four or more has passed at every whistle so far. Going round the circle
   from that student bounds how often anyone has been idle. But until the game settles somebody
   is idle at every whistle. So a late circle has either settled or has no amount above three,
   and then there are so many candies that it settles at the next whistle. *)
Require Import ZArith List Lia.
From Counterdice Require Import Dice Candy Basics RangeSums.
Import ListNotations.
Open Scope Z_scope.

(** One whistle *)

Definition seats (s : circle) : list Z := range 0 (students s - 1).
Definition all_pass (s : circle) : Prop := forall i, 2 <= held s i.

(* A student passes one candy each way, or none. *)
Lemma passes_cases x : (2 <= x /\ passes x = 1) \/ (x < 2 /\ passes x = 0).
Proof. unfold passes. destruct (Z.leb_spec 2 x); auto. Qed.

(* Seat numbers that agree modulo the number of students name the same seat. *)
Lemma held_congruent s i j : i mod students s = j mod students s -> held s i = held s j.
Proof. unfold held. now intros ->. Qed.

(* In particular one full turn leads back to the same seat. *)
Lemma held_turn s i : 0 < students s -> held s (i + students s) = held s i.
Proof.
  intros Hn. apply held_congruent. rewrite <- (Z.mod_add i 1) by lia. f_equal. lia.
Qed.

(* Every seat number names one of the seats from 0 to n - 1. *)
Lemma seat_of s i : 0 < students s -> exists j, In j (seats s) /\ held s i = held s j.
Proof.
  intros Hn. exists (i mod students s). split.
  - apply in_range. pose proof (Z.mod_pos_bound i (students s) Hn). lia.
  - apply held_congruent. rewrite Z.mod_mod; lia.
Qed.

(* The entry k of a table over a range from 0 is the value at k. *)
Lemma nth_table (f : Z -> Z) n k : 0 <= k < n -> nth (Z.to_nat k) (map f (range 0 (n - 1))) 0 = f k.
Proof.
  intros Hk. unfold range. rewrite map_map. set (g := fun i => f (0 + Z.of_nat i)).
  rewrite (nth_indep _ 0 (g 0%nat)) by (rewrite map_length, seq_length; lia).
  rewrite map_nth, seq_nth by lia. unfold g. f_equal. lia.
Qed.

(* A circle is the table of the amounts at its seats. *)
Lemma circle_as_table s : map (held s) (seats s) = s.
Proof.
  assert (Hlength : length (map (held s) (seats s)) = length s).
  { unfold seats, students. rewrite map_length, range_length. lia. }
  apply (nth_ext _ _ 0 0 Hlength). intros k Hk. rewrite Hlength in Hk.
  assert (Hseat : 0 <= Z.of_nat k < students s) by (unfold students; lia).
  rewrite <- (Nat2Z.id k). unfold seats. rewrite nth_table by exact Hseat.
  unfold held. now rewrite Z.mod_small.
Qed.

(* So the candies can be counted seat by seat. *)
Lemma sum_by_seats s : sum s = total (held s) (seats s).
Proof. unfold total. now rewrite circle_as_table. Qed.

(* A whistle keeps the number of students. *)
Lemma students_whistle s : students (whistle s) = students s.
Proof. unfold whistle, students. rewrite map_length, range_length. lia. Qed.

(* The rule of the game holds for every seat number, not only for those from 0 to n - 1. *)
Lemma held_whistle s i : 0 < students s ->
  held (whistle s) i
  = held s i - 2 * passes (held s i) + passes (held s (i - 1)) + passes (held s (i + 1)).
Proof.
  intros Hn. unfold held at 1. rewrite students_whistle. unfold whistle.
  rewrite nth_table by now apply Z.mod_pos_bound.
  rewrite (held_congruent s (i mod _) i) by apply Zmod_mod.
  rewrite (held_congruent s (i mod _ - 1) (i - 1)) by apply Zminus_mod_idemp_l.
  now rewrite (held_congruent s (i mod _ + 1) (i + 1)) by apply Zplus_mod_idemp_l.
Qed.

(* In a sum of consecutive differences only the two ends remain. *)
Lemma telescope f : forall b, -1 <= b ->
  total (fun i => f (i + 1) - f i) (range 0 b) = f (b + 1) - f 0.
Proof.
  refine (up_from _ _ _ _).
  - cbn. lia.
  - intros b Hb IH. rewrite total_range_step; lia.
Qed.

(* The net flows between neighbours cancel round the circle, so no candy is made or lost. *)
Lemma sum_whistle s : 0 < students s -> sum (whistle s) = sum s.
Proof.
  intros Hn. set (flow := fun i => passes (held s i) - passes (held s (i - 1))).
  transitivity (total (fun i => held s i + (flow (i + 1) - flow i)) (seats s)).
  - apply total_ext. intros i _. unfold flow. rewrite Z.add_simpl_r. lia.
  - rewrite total_add, <- sum_by_seats. unfold seats. rewrite telescope by lia. unfold flow.
    rewrite <- (held_turn s 0 Hn), <- (held_turn s (0 - 1) Hn), Z.sub_add, Z.add_0_l.
    replace (0 - 1 + students s) with (students s - 1) by lia. lia.
Qed.

(* If everybody passes, then everybody gets back as much as they give. *)
Lemma all_pass_fixed s : all_pass s -> whistle s = s.
Proof.
  intros Hall. rewrite <- (circle_as_table s) at 2. apply map_ext. intros i.
  assert (Hone : forall j, passes (held s j) = 1).
  { intros j. pose proof (Hall j). pose proof (passes_cases (held s j)). lia. }
  rewrite !Hone. lia.
Qed.

(* There are finitely many seats, so a bound either holds at all of them or fails at one. *)
Lemma all_or_some s (P : Z -> Prop) : 0 < students s -> (forall x, {P x} + {~ P x}) ->
  (forall i, P (held s i)) \/ exists i, In i (seats s) /\ ~ P (held s i).
Proof.
  intros Hn Hdecide.
  destruct (Forall_Exists_dec (fun i => P (held s i)) (fun i => Hdecide _) (seats s))
    as [Hall|Hsome].
  - left. intros i. destruct (seat_of s i Hn) as (j & Hj & ->).
    rewrite Forall_forall in Hall. now apply Hall.
  - right. now apply Exists_exists in Hsome.
Qed.

(** Circles with no amount above three *)

(* With 3n - 2 candies, two different students together lack at most two from three each. *)
Lemma two_students_hold_four s i j : 3 * students s - 2 <= sum s -> (forall k, held s k <= 3) ->
  0 < students s -> i mod students s <> j mod students s -> 4 <= held s i + held s j.
Proof.
  intros Hsum Hsmall Hn Hdifferent.
  rewrite <- (held_congruent s _ i (Zmod_mod _ _)), <- (held_congruent s _ j (Zmod_mod _ _)).
  pose proof (Z.mod_pos_bound i _ Hn) as Hi. pose proof (Z.mod_pos_bound j _ Hn) as Hj.
  set (p := i mod students s) in *. set (q := j mod students s) in *. clearbody p q.
  set (excess := fun k => held s k - 3).
  assert (Hbound : total (held s) (seats s)
    <= total (fun k => 3 + (Z.b2z (p =? k) * excess k + Z.b2z (q =? k) * excess k)) (seats s)).
  { apply total_le. intros k _. specialize (Hsmall k). unfold excess.
    destruct (Z.eqb_spec p k), (Z.eqb_spec q k); cbn [Z.b2z]; lia. }
  rewrite <- sum_by_seats, !total_add, total_constant in Hbound. unfold seats in Hbound.
  rewrite !total_point, range_length in Hbound by lia.
  rewrite !Zle_imp_le_bool in Hbound by lia. cbn [andb] in Hbound. unfold excess in Hbound. lia.
Qed.

(* Seat numbers that differ by less than a full turn name different seats. *)
Lemma different_seats n i j : 0 < j - i < n -> i mod n <> j mod n.
Proof.
  intros Hgap Hsame. pose proof (Zminus_mod j i n) as Hzero.
  rewrite Hsame, Z.sub_diag, Zmod_0_l, Z.mod_small in Hzero; lia.
Qed.

(* A student who cannot pass holds one, and all the others hold three. That is soon mended. *)
Lemma small_amounts_settle s : 3 <= students s -> 3 * students s - 2 <= sum s ->
  (forall k, held s k <= 3) -> all_pass (whistle s).
Proof.
  intros Hn Hsum Hsmall i. rewrite held_whistle by lia.
  assert (Hpair : forall p q, 0 < q - p <= 2 -> 4 <= held s p + held s q).
  { intros p q Hgap. apply two_students_hold_four; try assumption; [lia|].
    apply different_seats. lia. }
  assert (4 <= held s (i - 1) + held s i) by (apply Hpair; lia).
  assert (4 <= held s i + held s (i + 1)) by (apply Hpair; lia).
  assert (4 <= held s (i - 1) + held s (i + 1)) by (apply Hpair; lia).
  pose proof (Hsmall (i - 1)). pose proof (passes_cases (held s i)).
  pose proof (passes_cases (held s (i - 1))). pose proof (passes_cases (held s (i + 1))). lia.
Qed.

(** The whole game *)

Section Game.
  Variable start : circle.
  Let n := students start.
  Hypothesis some_students : 0 < n.
  Hypothesis no_debts : at_least 0 start.

  (* The number of students never changes. *)
  Lemma students_after t : students (after t start) = n.
  Proof.
    induction t as [|t IH]; [reflexivity|]. rewrite <- IH. apply students_whistle.
  Qed.

  (* Nor does the number of candies. *)
  Lemma sum_after t : sum (after t start) = sum start.
  Proof.
    induction t as [|t IH]; [reflexivity|].
    rewrite <- IH. apply sum_whistle. now rewrite students_after.
  Qed.

  (* This is the amount at seat i after t whistles. *)
  Definition amount (t : nat) (i : Z) : Z := held (after t start) i.

  (* The amounts follow the rule of the game. *)
  Lemma amount_step t i : amount (S t) i
    = amount t i - 2 * passes (amount t i) + passes (amount t (i - 1)) + passes (amount t (i + 1)).
  Proof. apply (held_whistle (after t start)). now rewrite students_after. Qed.

  (* At the start each amount lies between nothing and all the candies. *)
  Lemma first_amounts i : 0 <= amount 0 i <= sum start.
  Proof.
    change (amount 0 i) with (held start i).
    destruct (seat_of start i some_students) as (j & Hj & ->).
    apply (in_map (held start)) in Hj. rewrite circle_as_table in Hj. split.
    - now apply no_debts.
    - rewrite <- total_id. now apply (term_le_total (fun x => x)).
  Qed.

  (* Nobody passes more than they hold. *)
  Lemma amount_nonneg t i : 0 <= amount t i.
  Proof.
    induction t as [|t IH]; [apply first_amounts|]. rewrite amount_step.
    pose proof (passes_cases (amount t i)). pose proof (passes_cases (amount t (i - 1))).
    pose proof (passes_cases (amount t (i + 1))). lia.
  Qed.

  (* This counts the whistles, among the first t, at which the student at seat i did not pass. *)
  Fixpoint idle (t : nat) (i : Z) : Z :=
    match t with
    | O => 0
    | S earlier => idle earlier i + (1 - passes (amount earlier i))
    end.

  (* Such a count is not negative. *)
  Lemma idle_nonneg t i : 0 <= idle t i.
  Proof.
    induction t as [|t IH]; cbn [idle]; [lia|]. pose proof (passes_cases (amount t i)). lia.
  Qed.

  (* It is the same after a full turn. *)
  Lemma idle_turn t i : idle t (i + n) = idle t i.
  Proof.
    induction t as [|t IH]; cbn [idle]; [reflexivity|]. unfold amount.
    rewrite IH, <- (students_after t), held_turn; [reflexivity|now rewrite students_after].
  Qed.

  (* Being idle keeps two candies, and costs each neighbour one. *)
  Lemma amount_by_idle t i :
    amount t i = amount 0 i + 2 * idle t i - idle t (i - 1) - idle t (i + 1).
  Proof. induction t as [|t IH]; cbn [idle]; [|rewrite amount_step]; lia. Qed.

  (* An idle student ends with at most three, and one who passes gains nothing. *)
  Lemma rich_never_idle t i : 4 <= amount t i -> idle t i = 0.
  Proof.
    induction t as [|t IH]; [reflexivity|]. rewrite amount_step. cbn [idle].
    pose proof (passes_cases (amount t i)). pose proof (passes_cases (amount t (i - 1))).
    pose proof (passes_cases (amount t (i + 1))). lia.
  Qed.

  (* Since no amount is negative, the idle count of one student bounds that of the next. *)
  Lemma idle_of_neighbour t i : idle t (i + 1) <= sum start + 2 * idle t i.
  Proof.
    pose proof (amount_by_idle t i). pose proof (amount_nonneg t i).
    pose proof (first_amounts i). pose proof (idle_nonneg t (i - 1)). lia.
  Qed.

  (* Up to k seats from a student who was never idle, the idle counts have a bound for all time. *)
  Lemma idle_bounded : forall k, 0 <= k ->
    exists bound, forall t i j, idle t i = 0 -> i <= j <= i + k -> idle t j <= bound.
  Proof.
    refine (up_from _ _ _ _).
    - exists 0. intros t i j Hi Hj. replace j with i by lia. lia.
    - intros k Hk [bound Hbound]. exists (Z.max 0 (sum start + 2 * bound)). intros t i j Hi Hj.
      destruct (Z.eq_dec j i) as [->|Hfurther]; [lia|].
      pose proof (idle_of_neighbour t (j - 1)) as Hnext. rewrite Z.sub_add in Hnext.
      specialize (Hbound t i (j - 1) Hi). lia.
  Qed.

  (* Until the game settles, somebody is idle at every whistle. *)
  Lemma settles_or_idles t : settles start \/ Z.of_nat t <= total (idle t) (seats start).
  Proof.
    induction t as [|t [Hsettles|IH]].
    - right. cbn [idle]. rewrite total_constant. lia.
    - now left.
    - destruct (all_or_some (after t start) (Z.le 2)) as [Hall|(i & Hseat & Hpoor)].
      + now rewrite students_after.
      + apply Z_le_dec.
      + left. exists t. now apply all_pass_fixed.
      + right. cbn [idle]. rewrite total_add. unfold seats in Hseat.
        rewrite students_after in Hseat. fold (amount t i) in Hpoor.
        assert (Hidle : 1 - passes (amount t i)
                        <= total (fun j => 1 - passes (amount t j)) (seats start)).
        { apply (term_le_total (fun j => 1 - passes (amount t j))); [|exact Hseat].
          intros j _. pose proof (passes_cases (amount t j)). lia. }
        pose proof (passes_cases (amount t i)). lia.
  Qed.

  (* So at some time the game has settled or nobody holds more than three. *)
  Lemma settles_or_small_amounts : settles start \/ exists t, forall i, amount t i <= 3.
  Proof.
    destruct (idle_bounded (2 * n)) as [bound Hbound]; [lia|].
    set (t := Z.to_nat (n * bound + 1)).
    destruct (settles_or_idles t) as [Hsettles|Hmany]; [now left|right].
    destruct (all_or_some (after t start) (fun x => x <= 3)) as [Hsmall|(i & Hi & Hrich)].
    - now rewrite students_after.
    - intros x. apply Z_le_dec.
    - now exists t.
    - exfalso. apply in_range in Hi. rewrite students_after in Hi.
      assert (Hnever : idle t i = 0) by (apply rich_never_idle; unfold amount; lia).
      assert (Hfew : total (idle t) (seats start) <= total (fun _ => bound) (seats start)).
      { apply total_le. intros j Hj. apply in_range in Hj.
        rewrite <- idle_turn. apply (Hbound t i); lia. }
      rewrite total_constant in Hfew.
      replace (Z.of_nat (length (seats start))) with n in Hfew
        by (unfold seats; rewrite range_length; lia).
      lia.
  Qed.
End Game.

Theorem candy_3n_2_holds : candy_3n_2.
Proof.
  intros s Hn Hnonneg Hsum. assert (Hsome : 0 < students s) by lia.
  destruct (settles_or_small_amounts s Hsome Hnonneg) as [Hsettles|(t & Hsmall)].
  - exact Hsettles.
  - exists (S t). apply all_pass_fixed, (small_amounts_settle (after t s)).
    + now rewrite students_after.
    + now rewrite students_after, sum_after.
    + exact Hsmall.
Qed.

Print Assumptions candy_3n_2_holds.
