(* The proof of the classification of unbeatable dice.

   Every unbeatable die is listed (completeness). With three faces or more, read the counts from
   the highest face downwards. At each step the counts read so far have one of four shapes, because
   any other next count would let a move of two or three faces beat the die.

   Every listed die is unbeatable (soundness). Two faces are settled directly. Each other family
   has a price: a line that lies above the worth of every value, and costs less than one point
   over the die's own faces.

   Positions are written p + 1 + 1 and not p + 2, because lia compares the arguments of a function
   by their form. *)
Require Import ZArith List Bool Lia.
From Counterdice Require Import Dice Classification Basics.
Import ListNotations.
Open Scope Z_scope.

(** * Shapes *)

(* The counts c from p to m repeat with period two. *)
Definition periodic (c : Z -> Z) p m :=
  forall v, p <= v -> v + 1 + 1 <= m -> c v = c (v + 1 + 1).

(* The counts from p to m are periodic, or 1,0,1,1, or 1,0,2, or A,1,A+1. With A = 0 the last
   covers the two-faced 0,1,1. *)
Definition shape (c : Z -> Z) p m :=
  periodic c p m
  \/ (m = p + 1 + 1 + 1 /\ c p = 1 /\ c (p + 1) = 0 /\ c (p + 1 + 1) = 1 /\ c (p + 1 + 1 + 1) = 1)
  \/ (m = p + 1 + 1 /\ c p = 1 /\ c (p + 1) = 0 /\ c (p + 1 + 1) = 2)
  \/ (m = p + 1 + 1 /\ c (p + 1) = 1 /\ c (p + 1 + 1) = c p + 1).

(* Periodic counts stay periodic when the count put before them continues the pattern. *)
Lemma periodic_cons c p m : periodic c (p + 1) m -> c p = c (p + 1 + 1) -> periodic c p m.
Proof.
  intros Periodic Continues v From To. destruct (Z.eq_dec v p) as [->|].
  - exact Continues.
  - apply Periodic; lia.
Qed.

(** * Completeness: one step down *)

(* Here c stands for the counts of an unbeatable die whose highest face is m. The counts from
   p + 1 on have a shape, and the count at p comes next. Only these facts about c are used. *)
Section StepDown.
  Variables (c : Z -> Z) (L p m : Z).

  (* In two_faces v u, one face falls from v + 1 to v and one rises from u. *)
  Hypothesis two_faces : forall v u,
    L <= v -> 1 <= c (v + 1) -> 1 <= c u -> (u = v + 1 -> 2 <= c u) ->
    c u + c (u + 1) <= c v + c (v + 1).

  (* In three_faces v u, one face falls from v + 2 to v, one rises from v + 2 and one from u. *)
  Hypothesis three_faces : forall v u,
    L <= v -> 2 <= c (v + 1 + 1) -> 1 <= c u -> (u = v + 1 + 1 -> 3 <= c u) ->
    c (v + 1 + 1) + c (v + 1 + 1 + 1) + (c u + c (u + 1))
    <= c v + c (v + 1) + (c (v + 1) + c (v + 1 + 1)).

  Hypothesis nonneg : forall v, 0 <= c v.
  Hypotheses (in_range : L <= p < m) (top : 1 <= c m) (above_top : c (m + 1) = 0).
  Hypotheses (no_gap : 1 <= c p + c (p + 1)) (no_gap_above : 1 <= c (p + 1) + c (p + 1 + 1)).

  (* Three counts that are not periodic are 1,0,2 or A,1,A+1. *)
  Lemma three_counts_shape : m = p + 1 + 1 -> c p <> c (p + 1 + 1) -> shape c p m.
  Proof.
    intros -> Differs. pose proof (nonneg p). pose proof (nonneg (p + 1)).
    (* The last count exceeds the first, or else the outer faces gain by moving inwards. *)
    assert (Rises : c p < c (p + 1 + 1)).
    { pose proof (two_faces (p + 1) p). lia. }
    (* So two middle faces would gain by moving apart. *)
    assert (Middle : c (p + 1) <= 1).
    { pose proof (two_faces p (p + 1)). lia. }
    right; right. destruct (Z.eq_dec (c (p + 1)) 1).
    - (* The middle face can fall while a top face rises, which limits the last count. *)
      right. pose proof (two_faces p (p + 1 + 1)). lia.
    - (* One top face can fall by two while two others rise, so there are only two. *)
      left. pose proof (three_faces p (p + 1 + 1)). lia.
  Qed.

  (* Three or more periodic counts can only be continued periodically. *)
  Lemma long_periodic_continues : periodic c (p + 1) m -> p + 1 + 1 < m -> c p = c (p + 1 + 1).
  Proof.
    intros Periodic Long. pose proof (nonneg p). pose proof (nonneg (p + 1)).
    pose proof (nonneg (p + 1 + 1)).
    destruct (Z.eq_dec (c p) (c (p + 1 + 1))) as [|Differs]; [assumption|exfalso].
    assert (Odd : c (p + 1) = c (p + 1 + 1 + 1)) by (apply Periodic; lia).
    (* If c p were too large, a face would gain by rising from p while a higher one falls. *)
    assert (Rises : c p < c (p + 1 + 1)).
    { pose proof (two_faces (p + 1) p). pose proof (two_faces (p + 1 + 1) p). lia. }
    (* So c p is too small, and a face at p + 1 could fall cheaply. There is thus none. *)
    assert (Empty : c (p + 1) = 0).
    { pose proof (two_faces p (p + 1 + 1)). lia. }
    (* Then p + 3 is empty too, so it is not the top, and p + 4 has as many faces as p + 2. *)
    destruct (Z.eq_dec m (p + 1 + 1 + 1)) as [->|]; [lia|].
    assert (Even : c (p + 1 + 1) = c (p + 1 + 1 + 1 + 1)) by (apply Periodic; lia).
    (* A face falls from p + 2 to p, and faces rise from p + 2 and p + 4. That wins. *)
    pose proof (nonneg (p + 1 + 1 + 1 + 1 + 1)).
    pose proof (three_faces p (p + 1 + 1 + 1 + 1)). lia.
  Qed.

  (* So whatever comes before periodic counts gives a shape. *)
  Lemma shape_before_periodic : periodic c (p + 1) m -> shape c p m.
  Proof.
    intros Periodic.
    destruct (Z.eq_dec (c p) (c (p + 1 + 1))) as [Continues|Differs].
    { left. now apply periodic_cons. }
    destruct (Z.lt_total m (p + 1 + 1)) as [Two|[Three|More]].
    - (* Any two counts are periodic. *)
      left. intros v. lia.
    - now apply three_counts_shape.
    - now destruct Differs; apply long_periodic_continues.
  Qed.

  (* Of the other shapes only 0,1,1 can be extended, and only to 1,0,1,1. *)
  Lemma shape_step_down : shape c (p + 1) m -> shape c p m.
  Proof.
    pose proof (nonneg p). pose proof (nonneg (p + 1)).
    intros [Periodic|[[-> Counts]|[[-> Counts]|[-> Counts]]]].
    - now apply shape_before_periodic.
    - (* Nothing precedes 1,0,1,1. If c p = 0, the face at p + 1 falls and that at p + 3 rises.
         Otherwise the face at p + 3 falls and one at p rises. *)
      exfalso.
      pose proof (two_faces p (p + 1 + 1 + 1)). pose proof (two_faces (p + 1 + 1) p). lia.
    - (* Nothing precedes 1,0,2. If c p = 0, the face at p + 1 falls and a top face rises.
         Otherwise one top face falls by two, while the other and a face at p rise. *)
      exfalso.
      pose proof (two_faces p (p + 1 + 1 + 1)). pose proof (three_faces (p + 1) p). lia.
    - (* Before A,1,A+1, let the face at p + 2 fall while one at p rises: so c p <= 1. If A > 0,
         a face at p + 1 could fall while that at p + 2 rises, and win. So this is 1,0,1,1. *)
      right; left.
      pose proof (two_faces (p + 1) p). pose proof (two_faces p (p + 1 + 1)). lia.
  Qed.
End StepDown.

(* By induction from the top, the counts from any p on have a shape. The gap lemma keeps one of
   every two neighbouring counts positive. *)
Lemma complete_shape L d m : at_least L d -> unbeatable L d -> (3 <= length d)%nat ->
  1 <= count d m -> count d (m + 1) = 0 ->
  forall p, p <= m -> L <= p -> shape (count d) p m /\ 1 <= gain d p.
Proof.
  intros D U Three Top Above. unfold gain. refine (down_from _ _ _ _).
  - (* A single count is periodic. *)
    split; [left; intros v|]; lia.
  - intros p Hp IH HL. destruct IH as [Shape NoGapAbove]; [lia|].
    assert (NoGap : 1 <= count d p + count d (p + 1)).
    { pose proof (gap_lemma L d D U p Three HL). pose proof (count_nonneg d p). lia. }
    split; [|exact NoGap].
    apply (shape_step_down (count d) L p m
      (two_face_move L d D U) (three_face_move_from_top L d D U) (count_nonneg d)); auto.
Qed.

(** * Between lists and shapes *)

(* In an alternating list a count depends only on the parity of its position, which a step of two
   does not change. *)
Lemma periodic_of_alternating c p m : alternating (map c (range p m)) -> periodic c p m.
Proof.
  unfold alternating, range. intros (A & B & k & _ & _ & Equal) v From To.
  rewrite !map_map in Equal.
  pose proof (f_equal (@length _) Equal) as Length.
  rewrite !map_length, !seq_length in Length. rewrite <- Length in Equal.
  assert (Parity : forall w, p <= w <= m -> c w = if Z.even (w - p) then A else B).
  { intros w Hw. pose proof (ext_in_map Equal (Z.to_nat (w - p))) as Entry. cbv beta in Entry.
    rewrite in_seq, Z2Nat.id, Zplus_minus in Entry by lia. apply Entry. lia. }
  rewrite !Parity by lia.
  replace (v + 1 + 1 - p) with (v - p + 2 * 1) by lia.
  now rewrite Z.even_add_mul_2.
Qed.

(* Conversely, steps of two lead from any periodic count back to one of the first two. *)
Lemma periodic_by_parity c p m i : periodic c p m -> p + Z.of_nat i <= m ->
  c (p + Z.of_nat i) = if Z.even (Z.of_nat i) then c p else c (p + 1).
Proof.
  intros Periodic. induction i as [i IH] using lt_wf_ind. intros To.
  destruct i as [|[|i]].
  - cbn. f_equal. lia.
  - reflexivity.
  - replace (Z.of_nat (S (S i))) with (Z.of_nat i + 2 * 1) by lia.
    rewrite Z.even_add_mul_2, <- IH by lia.
    rewrite (Periodic (p + Z.of_nat i)) by lia. f_equal. lia.
Qed.

(* So the alternating family is that of the periodic counts. *)
Lemma alternating_periodic c p m : (forall v, 0 <= c v) -> p <= m ->
  alternating (map c (range p m)) <-> periodic c p m.
Proof.
  intros Nonneg Hp. split; [apply periodic_of_alternating|].
  intros Periodic. exists (c p), (c (p + 1)), (m - p). repeat split; try apply Nonneg.
  unfold range. rewrite !map_map, Z.sub_0_r.
  apply map_ext_in. intros i [_ To]%in_seq.
  apply (periodic_by_parity c p m i Periodic). lia.
Qed.

(* This writes out a range of known length as a list. *)
Ltac expand := repeat (rewrite range_cons by lia); rewrite range_nil by lia; cbn [map].

(* Each shape, written out as a list, is in one of the families. *)
Lemma shape_listed c p m : (forall v, 0 <= c v) -> p <= m ->
  shape c p m -> listed (map c (range p m)).
Proof.
  intros Nonneg Hp [Periodic|[[-> Counts]|[[-> Counts]|[-> Counts]]]].
  - do 3 right. now apply alternating_periodic.
  - (* 1,0,1,1 is sporadic. *)
    destruct Counts as (E0 & E1 & E2 & E3). right; left; left. expand. congruence.
  - (* So is 1,0,2. *)
    destruct Counts as (E0 & E1 & E2). right; left; right. expand. congruence.
  - (* A,1,A+1 has two faces if A = 0, and is its own family otherwise. *)
    destruct Counts as (E1 & E2). expand. rewrite E1, E2.
    destruct (Z.eq_dec (c p) 0) as [->|]; [now left|].
    do 2 right; left. exists (c p). specialize (Nonneg p). split; [lia|reflexivity].
Qed.

(* An unbeatable die has two faces, or its counts from L on have a shape. *)
Theorem complete L d :
  (2 <= length d)%nat -> at_least L d -> unbeatable L d -> listed (sequence L d).
Proof.
  intros Faces D U. destruct (Nat.eq_dec (length d) 2) as [Two|More].
  - left. unfold two_faced. rewrite sum_of_sequence by easy. lia.
  - destruct (highest_ge L d) as [Highest _].
    apply shape_listed; [apply count_nonneg|exact Highest|].
    apply (complete_shape L d); try easy; try lia.
    + apply count_in, highest_in; [now intros ->|exact D].
    + apply (count_above L). lia.
Qed.

(** * Soundness: two faces, and alternating counts *)

(* Of two pairs with the same sum, one lies within the other. So they tie. *)
Lemma sound_two L d : length d = 2%nat -> unbeatable L d.
Proof.
  intros Two e Length Sum _. rewrite Two in Length.
  destruct d as [|a [|b [|]]]; try discriminate.
  destruct e as [|x [|y [|]]]; try discriminate.
  cbn in *. lia.
Qed.

(* With periodic counts the gain is constant below the highest face, and no greater from there. *)
Lemma gain_of_periodic_counts L d : periodic (count d) L (highest L d) ->
  forall v, L <= v -> gain d v <= gain d L /\ (v < highest L d -> gain d v = gain d L).
Proof.
  intros Periodic. refine (up_from _ _ _ _); [lia|].
  intros v Hv IH. unfold gain in *.
  pose proof (Periodic v). pose proof (count_above L d (v + 1 + 1)). pose proof (count_nonneg d v).
  lia.
Qed.

(* So the worth follows a line up to the highest face, and never rises above that line. *)
Lemma worth_of_periodic_counts L d : periodic (count d) L (highest L d) ->
  forall v, L <= v ->
    worth d v <= worth d L + gain d L * (v - L)
    /\ (v <= highest L d -> worth d v = worth d L + gain d L * (v - L)).
Proof.
  intros Periodic. refine (up_from _ _ _ _); [lia|].
  intros v Hv IH. rewrite worth_step.
  pose proof (gain_of_periodic_counts L d Periodic v Hv). lia.
Qed.

(* That line is a price. It equals the worth at the die's own faces, so its total there is zero. *)
Lemma sound_periodic L d : at_least L d -> periodic (count d) L (highest L d) -> unbeatable L d.
Proof.
  intros D Periodic. pose proof (worth_of_periodic_counts L d Periodic) as Line.
  apply (price_lemma L d 1 (worth d L) (gain d L)).
  - lia.
  - intros v [Below _]%Line. lia.
  - rewrite <- (total_ext (worth d)), self_score; [lia|].
    intros v Face. apply Line; [now apply D|now apply highest_ge].
Qed.

(** * Soundness: the short sequences *)

(* The length of a list of counts tells where its range ends. *)
Lemma map_range (c : Z -> Z) p m s :
  map c (range p m) = s -> p <= m -> m = p + Z.of_nat (length s) - 1.
Proof. intros <- Hp. rewrite map_length, range_length. lia. Qed.

(* Let D say that no face is below L, and E that the sequence is a given list. This adds a fact B
   that writes any total over d as a short total over the counts. It leaves the equations for
   those counts as premises of the goal, the last count first. *)
Ltac open_counts L d D E :=
  pose proof (fun h => by_counts L d h D) as B;
  unfold sequence in E;
  pose proof (map_range _ _ _ _ E (proj1 (highest_ge L d))) as M;
  cbn [length] in M;
  revert B E; rewrite M; clear M;
  expand;
  intros B E; injection E.

(* Against 1,0,1,1 the worths from L on are -2, -1, 0, 2, 3, 3, ... The line -6, -2, 2, 6, 10, ...
   lies above three times these, and its total over the die is 2. *)
Lemma sound_1011 L d : at_least L d -> sequence L d = [1; 0; 1; 1] -> unbeatable L d.
Proof.
  intros D E. open_counts L d D E. intros E3 E2 E1 E0.
  apply (price_lemma L d 3 (-6) 4).
  - lia.
  - intros v Hv. unfold worth. rewrite B, !total_cons, total_nil, E0, E1, E2, E3. lia.
  - rewrite B, !total_cons, total_nil, E0, E1, E2, E3. lia.
Qed.

(* Against 1,0,2 the worths from L on are -2, -1, 1, 3, 3, ... The line -6, -1, 4, 9, 14, ...
   lies above three times these, and its total over the die is 2. *)
Lemma sound_102 L d : at_least L d -> sequence L d = [1; 0; 2] -> unbeatable L d.
Proof.
  intros D E. open_counts L d D E. intros E2 E1 E0.
  apply (price_lemma L d 3 (-6) 5).
  - lia.
  - intros v Hv. unfold worth. rewrite B, !total_cons, total_nil, E0, E1, E2. lia.
  - rewrite B, !total_cons, total_nil, E0, E1, E2. lia.
Qed.

(* Against A,1,A+1 the worths from L on are -(A + 2), -1, A + 1, and then 2A + 2. The line through
   twice the first and twice the third is 1 above twice the second, so its total over the die
   is 1. *)
Lemma sound_a1a L d A : at_least L d -> 1 <= A -> sequence L d = [A; 1; A + 1] -> unbeatable L d.
Proof.
  intros D HA E. open_counts L d D E. intros E2 E1 E0.
  apply (price_lemma L d 2 (-2 * (A + 2)) (2 * A + 3)).
  - lia.
  - intros v Hv. unfold worth. rewrite B, !total_cons, total_nil, E0, E1, E2. clear - HA Hv.
    (* Compare v with each of the three values that the die has. *)
    destruct (Z.sgn_spec (v - L)) as [[? ->]|[[? ->]|[? ->]]],
      (Z.sgn_spec (v - (L + 1))) as [[? ->]|[[? ->]|[? ->]]],
      (Z.sgn_spec (v - (L + 1 + 1))) as [[? ->]|[[? ->]|[? ->]]]; try lia; nia.
  - rewrite B, !total_cons, total_nil, E0, E1, E2. lia.
Qed.

(* Every family is now covered. *)
Theorem sound L d : at_least L d -> listed (sequence L d) -> unbeatable L d.
Proof.
  intros D [Two|[[E|E]|[(A & HA & E)|Alternating]]].
  - apply sound_two. unfold two_faced in Two. rewrite sum_of_sequence in Two by easy. lia.
  - now apply sound_1011.
  - now apply sound_102.
  - now apply sound_a1a with A.
  - apply sound_periodic; [exact D|]. now apply periodic_of_alternating.
Qed.

(** * The theorem *)

(* The classification is completeness and soundness together. *)
Theorem classification_holds : classification.
Proof.
  intros L d Faces D. split.
  - now apply complete.
  - now apply sound.
Qed.

Print Assumptions classification_holds.
