Require Import ZArith List Bool Lia.
From Counterdice Require Import Dice Classification Basics.
Import ListNotations.
Open Scope Z_scope.

(* Positions are always written p + 1 + 1, never p + 2: lia compares arguments syntactically. *)
Definition periodic (c : Z -> Z) p m := forall v, p <= v -> v + 1 + 1 <= m -> c v = c (v + 1 + 1).

(* The families for the counts from p to m. With A = 0 the last covers the two-faced 0,1,1. *)
Definition shape (c : Z -> Z) p m :=
  periodic c p m
  \/ (m = p + 1 + 1 + 1 /\ c p = 1 /\ c (p + 1) = 0 /\ c (p + 1 + 1) = 1 /\ c (p + 1 + 1 + 1) = 1)
  \/ (m = p + 1 + 1 /\ c p = 1 /\ c (p + 1) = 0 /\ c (p + 1 + 1) = 2)
  \/ (m = p + 1 + 1 /\ c (p + 1) = 1 /\ c (p + 1 + 1) = c p + 1).

Lemma periodic_cons c p m : periodic c (p + 1) m -> c p = c (p + 1 + 1) -> periodic c p m.
Proof. intros H E v A B. destruct (Z.eq_dec v p) as [->|]; [easy|apply H; lia]. Qed.

Lemma complete_shape L d m : at_least L d -> unbeatable L d -> (3 <= length d)%nat ->
  1 <= count d m -> count d (m + 1) = 0 ->
  forall p, p <= m -> L <= p -> shape (count d) p m /\ 1 <= gain d p.
Proof.
  intros D U N Top Above.
  pose proof (two_face_move L d D U) as M2. pose proof (three_face_move_from_top L d D U) as M3.
  pose proof (fun v => gap_lemma L d D U v N) as Gap. pose proof (count_nonneg d) as C.
  unfold gain in *. set (c := count d) in *. clearbody c. clear D U N.
  refine (down_from _ _ _ _); [split; [left; intros v|]; lia|].
  intros p Hp IH HL. destruct IH as [S G]; [lia|].
  pose proof (C p). pose proof (C (p + 1)). pose proof (C (p + 1 + 1)). pose proof (C (p + 1 + 1 + 1)).
  assert (1 <= c p + c (p + 1)) by (specialize (Gap p); lia). split; [|easy].
  destruct S as [P|[S|[S|S]]].
  - destruct (Z.eq_dec m (p + 1)); [left; intros v; lia|].
    destruct (Z.eq_dec (c p) (c (p + 1 + 1))); [left; now apply periodic_cons|].
    right; right. destruct (Z.eq_dec m (p + 1 + 1)) as [->|].
    + assert (c p < c (p + 1 + 1)) by (specialize (M2 (p + 1) p); lia).
      assert (c (p + 1) <= 1) by (specialize (M2 p (p + 1)); lia).
      pose proof (M2 p (p + 1 + 1)). pose proof (M3 p (p + 1 + 1)). lia.
    + exfalso. assert (c (p + 1) = c (p + 1 + 1 + 1)) by (apply P; lia).
      assert (c p < c (p + 1 + 1)) by (pose proof (M2 (p + 1) p); pose proof (M2 (p + 1 + 1) p); lia).
      assert (c (p + 1) = 0) by (specialize (M2 p (p + 1 + 1)); lia).
      destruct (Z.eq_dec m (p + 1 + 1 + 1)) as [->|]; [lia|].
      assert (c (p + 1 + 1) = c (p + 1 + 1 + 1 + 1)) by (apply P; lia).
      pose proof (C (p + 1 + 1 + 1 + 1 + 1)). specialize (M3 p (p + 1 + 1 + 1 + 1)). lia.
  - exfalso. destruct S as [-> S]. pose proof (M2 p (p + 1 + 1 + 1)). pose proof (M2 (p + 1 + 1) p). lia.
  - exfalso. destruct S as [-> S]. pose proof (M2 p (p + 1 + 1 + 1)). pose proof (M3 (p + 1) p). lia.
  - right; left. destruct S as [-> S]. pose proof (M2 p (p + 1 + 1)). pose proof (M2 (p + 1) p). lia.
Qed.

(* Between lists and shapes. *)
Lemma alternating_periodic c p m : (forall v, 0 <= c v) -> p <= m ->
  alternating (map c (range p m)) <-> periodic c p m.
Proof.
  intros C Hp. unfold alternating, range. split.
  - intros (A & B & k & _ & _ & E) v H1 H2. rewrite !map_map in E.
    pose proof (f_equal (@length _) E) as K. rewrite !map_length, !seq_length in K. rewrite <- K in E.
    assert (V : forall w, p <= w <= m -> c w = if Z.even (w - p) then A else B).
    { intros w Hw. pose proof (ext_in_map E (Z.to_nat (w - p))) as X. cbv beta in X.
      rewrite in_seq, Z2Nat.id, Zplus_minus in X by lia. apply X. lia. }
    rewrite !V by lia. replace (v + 1 + 1 - p) with (v - p + 2 * 1) by lia. now rewrite Z.even_add_mul_2.
  - intros P. exists (c p), (c (p + 1)), (m - p). repeat split; try apply C.
    rewrite !map_map, Z.sub_0_r. apply map_ext_in. intros i [_ I]%in_seq. rewrite Z.add_0_l.
    induction i as [i IH] using lt_wf_ind. destruct i as [|[|i]]; [cbn; f_equal; lia|reflexivity|].
    replace (Z.of_nat (S (S i))) with (Z.of_nat i + 2 * 1) by lia.
    rewrite Z.even_add_mul_2, <- IH by lia. rewrite (P (p + Z.of_nat i)) by lia. f_equal. lia.
Qed.

Ltac expand := repeat (rewrite range_cons by lia); rewrite range_nil by lia; cbn [map].

Lemma shape_listed c p m : (forall v, 0 <= c v) -> p <= m -> shape c p m -> listed (map c (range p m)).
Proof.
  intros C Hp [P|[(-> & E0 & E1 & E2 & E3)|[(-> & E0 & E1 & E2)|(-> & E1 & E2)]]].
  - do 3 right. now apply alternating_periodic.
  - right; left; left. expand. congruence.
  - right; left; right. expand. congruence.
  - expand. rewrite E1, E2. destruct (Z.eq_dec (c p) 0) as [->|]; [now left|].
    do 2 right; left. exists (c p). specialize (C p). split; [lia|easy].
Qed.

Theorem complete L d : (2 <= length d)%nat -> at_least L d -> unbeatable L d -> listed (sequence L d).
Proof.
  intros N D U. destruct (Nat.eq_dec (length d) 2); [left; unfold two_faced; rewrite sum_of_sequence by easy; lia|].
  destruct (highest_ge L d) as [H _]. apply shape_listed; [apply count_nonneg|easy|].
  apply (complete_shape L d); try easy; try lia.
  - apply count_in, highest_in; [now intros ->|easy].
  - apply (count_above L). lia.
Qed.

(* Soundness. *)
Lemma sound_two L d : length d = 2%nat -> unbeatable L d.
Proof.
  intros N e E S _. rewrite N in E.
  destruct d as [|a [|b [|]]]; try easy. destruct e as [|x [|y [|]]]; try easy. cbn in *. lia.
Qed.

Lemma sound_periodic L d : at_least L d -> periodic (count d) L (highest L d) -> unbeatable L d.
Proof.
  intros D P. destruct (highest_ge L d) as [HL Hd].
  pose proof (count_above L d) as Z0. pose proof (count_nonneg d) as C. set (m := highest L d) in *.
  assert (G : forall v, L <= v -> gain d v <= gain d L /\ (v < m -> gain d v = gain d L)).
  { refine (up_from _ _ _ _); [lia|]. intros v Hv IH. unfold gain in *.
    pose proof (P v). pose proof (Z0 (v + 1 + 1)). pose proof (C v). lia. }
  assert (W : forall v, L <= v -> worth d v <= worth d L + gain d L * (v - L)
                     /\ (v <= m -> worth d v = worth d L + gain d L * (v - L))).
  { refine (up_from _ _ _ _); [lia|]. intros v Hv IH. rewrite worth_step. specialize (G v Hv). lia. }
  apply (price_lemma L d 1 (worth d L) (gain d L)); [lia|intros v [H _]%W; lia|].
  rewrite <- (total_ext (worth d)), self_score; [lia|]. intros v I. apply W; auto.
Qed.

(* For a sequence of known length: the worth and the price in closed form. *)
Lemma map_range (c : Z -> Z) p m s : map c (range p m) = s -> p <= m -> m = p + Z.of_nat (length s) - 1.
Proof. intros <- H. rewrite map_length, range_length. lia. Qed.

Ltac open_counts L d D E :=
  pose proof (fun h => by_counts L d h D) as B; unfold sequence in E;
  pose proof (map_range _ _ _ _ E (proj1 (highest_ge L d))) as M; cbn [length] in M;
  revert B E; rewrite M; clear M; expand; intros B E; injection E.

Lemma sound_1011 L d : at_least L d -> sequence L d = [1; 0; 1; 1] -> unbeatable L d.
Proof.
  intros D E. open_counts L d D E. intros E3 E2 E1 E0.
  apply (price_lemma L d 3 (-6) 4); [lia|intros v Hv; unfold worth|]; rewrite B, !total_cons, total_nil, E0, E1, E2, E3; lia.
Qed.
Lemma sound_102 L d : at_least L d -> sequence L d = [1; 0; 2] -> unbeatable L d.
Proof.
  intros D E. open_counts L d D E. intros E2 E1 E0.
  apply (price_lemma L d 3 (-6) 5); [lia|intros v Hv; unfold worth|]; rewrite B, !total_cons, total_nil, E0, E1, E2; lia.
Qed.
Lemma sound_a1a L d A : at_least L d -> 1 <= A -> sequence L d = [A; 1; A + 1] -> unbeatable L d.
Proof.
  intros D HA E. open_counts L d D E. intros E2 E1 E0.
  apply (price_lemma L d 2 (-2 * (A + 2)) (2 * A + 3)); [lia|intros v Hv; unfold worth|];
    rewrite B, !total_cons, total_nil, E0, E1, E2; [|lia].
  clear - HA Hv.
  destruct (Z.sgn_spec (v - L)) as [[? ->]|[[? ->]|[? ->]]],
    (Z.sgn_spec (v - (L + 1))) as [[? ->]|[[? ->]|[? ->]]],
    (Z.sgn_spec (v - (L + 1 + 1))) as [[? ->]|[[? ->]|[? ->]]]; try lia; nia.
Qed.

Theorem sound L d : at_least L d -> listed (sequence L d) -> unbeatable L d.
Proof.
  intros D [T|[[E|E]|[(A & HA & E)|P]]].
  - apply sound_two. unfold two_faced in T. rewrite sum_of_sequence in T by easy. lia.
  - now apply sound_1011.
  - now apply sound_102.
  - now apply sound_a1a with A.
  - apply sound_periodic; [easy|]. apply alternating_periodic; [apply count_nonneg|exact (proj1 (highest_ge L d))|exact P].
Qed.

Theorem classification_holds : classification.
Proof. intros L d N D. split; [now apply complete|now apply sound]. Qed.

Print Assumptions classification_holds.
