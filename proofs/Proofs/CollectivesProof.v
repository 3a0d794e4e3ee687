(* The collectives with an unbeatable die. By the classification it is enough to count the
   faces of each listed sequence, and to add up how far they lie above the lower bound. *)
Require Import ZArith List Lia.
From Counterdice Require Import Dice Classification Collectives.
From Counterdice Require Import Basics ClassificationProof RangeSums.
Import ListNotations.
Open Scope Z_scope.

(** Dice described by their counts *)

(* The die d consists of c(i) faces at L + i, for i from 0 to m. *)
Definition has_counts (L : Z) (d : die) (c : Z -> Z) (m : Z) : Prop :=
  forall h, total h d = total (fun i => c i * h (L + i)) (range 0 m).

(* Such a die has this many faces, and they lie this far above L in all. *)
Definition faces_of (c : Z -> Z) (m : Z) : Z := total c (range 0 m).
Definition spare_of (c : Z -> Z) (m : Z) : Z := total (fun i => c i * i) (range 0 m).

(* The counts determine the number of faces and the sum. *)
Lemma collective_of_counts L d c m : has_counts L d c m ->
  Z.of_nat (length d) = faces_of c m /\ sum d - Z.of_nat (length d) * L = spare_of c m.
Proof.
  intros Hcounts. split.
  - rewrite <- (Z.mul_1_r (Z.of_nat _)), <- total_constant, Hcounts.
    apply total_ext. intros. lia.
  - transitivity (total (fun x => 0 + 1 * (x - L)) d).
    + rewrite total_line. lia.
    + rewrite Hcounts. apply total_ext. intros. f_equal. lia.
Qed.

(* The sequence can be indexed by the height above L. *)
Lemma sequence_by_height L d :
  sequence L d = map (fun i => count d (L + i)) (range 0 (highest L d - L)).
Proof. unfold sequence. now rewrite range_from_zero, map_map. Qed.

(* A die has the counts that its sequence shows. A sequence is never empty. *)
Lemma counts_of_sequence L d c m : at_least L d -> sequence L d = map c (range 0 m) ->
  0 <= m /\ has_counts L d c m.
Proof.
  intros Hbound Hseq. rewrite sequence_by_height in Hseq.
  destruct (highest_ge L d) as [Hhighest _].
  assert (Hm : highest L d - L = m).
  { apply (f_equal (@length Z)) in Hseq. rewrite !map_length, !range_length in Hseq. lia. }
  split; [lia|]. intros h.
  rewrite (by_counts L d h Hbound), range_from_zero, total_map. rewrite Hm in *.
  apply total_ext. intros i Hi. f_equal. exact (ext_in_map Hseq i Hi).
Qed.

(* Counting a value is summing its indicator function. *)
Lemma count_as_total d v : count d v = total (fun x => Z.b2z (x =? v)) d.
Proof.
  induction d as [|x d IH]; [reflexivity|]. now rewrite count_cons, total_cons, IH.
Qed.

(** A die for any given counts *)

Definition die_with (L : Z) (c : Z -> Z) (m : Z) : die :=
  flat_map (fun i => repeat (L + i) (Z.to_nat (c i))) (range 0 m).

(* Equal faces contribute equal terms to a sum. *)
Lemma total_repeat h x k : total h (repeat x k) = Z.of_nat k * h x.
Proof.
  induction k as [|k IH]; [reflexivity|]. cbn [repeat]. rewrite total_cons, IH. lia.
Qed.

Section DieWith.
  Variables (L : Z) (c : Z -> Z) (m : Z).
  Hypothesis c_nonneg : forall i, 0 <= c i.
  Hypothesis m_nonneg : 0 <= m.

  (* The die has the counts from which it was built. *)
  Lemma die_with_counts : has_counts L (die_with L c m) c m.
  Proof.
    intros h. unfold die_with. induction (range 0 m) as [|i l IH]; [reflexivity|].
    cbn [flat_map]. rewrite total_app, total_repeat, total_cons, IH, Z2Nat.id; auto.
  Qed.

  (* Its faces lie from L to L + m. *)
  Lemma die_with_bounds x : In x (die_with L c m) -> L <= x <= L + m.
  Proof.
    intros Hx. apply in_flat_map in Hx. destruct Hx as (i & Hi & Hx).
    apply in_range in Hi. apply repeat_spec in Hx. lia.
  Qed.

  (* The value L + i occurs c(i) times. *)
  Lemma die_with_count i : 0 <= i <= m -> count (die_with L c m) (L + i) = c i.
  Proof.
    intros Hi. rewrite count_as_total, die_with_counts.
    rewrite (total_ext _ (fun j => Z.b2z (i =? j) * c j)).
    - rewrite total_point by lia.
      destruct (Z.leb_spec 0 i), (Z.leb_spec i m); cbn [andb]; lia.
    - intros j _. destruct (Z.eqb_spec (L + j) (L + i)), (Z.eqb_spec i j); cbn [Z.b2z]; lia.
  Qed.

  (* Its sequence is c(0), ..., c(m), cut short only if that ends in zero. *)
  Lemma die_with_sequence :
    exists k, sequence L (die_with L c m) = map c (range 0 k) /\ (1 <= c m -> k = m).
  Proof.
    set (d := die_with L c m).
    assert (Htop : highest L d <= L + m).
    { pose proof die_with_bounds as Hbounds. fold d in Hbounds. clearbody d.
      induction d as [|x d IH]; cbn [highest fold_right]; [lia|].
      apply Z.max_lub; [apply Hbounds|apply IH]; auto with datatypes. }
    exists (highest L d - L). split.
    - rewrite sequence_by_height. apply map_ext_in. intros i Hi. apply in_range in Hi.
      apply die_with_count. lia.
    - intros Hlast. rewrite <- die_with_count, <- count_in in Hlast by lia.
      apply (highest_ge L d) in Hlast. lia.
  Qed.

  (* If that sequence is listed, the die is an unbeatable member of its collective. *)
  Lemma has_unbeatable_of_counts n S :
    (forall k, (1 <= c m -> k = m) -> listed (map c (range 0 k))) ->
    n = faces_of c m -> S - n * L = spare_of c m -> has_unbeatable L n S.
  Proof.
    intros Hlisted Hn HS.
    assert (Hbound : at_least L (die_with L c m)) by (intros x Hx; now apply die_with_bounds).
    destruct (collective_of_counts _ _ _ _ die_with_counts) as [Hfaces Hspare].
    destruct die_with_sequence as (k & Hseq & Hk).
    exists (die_with L c m). split.
    - rewrite Hfaces, <- Hn in Hspare. repeat split; [lia|lia|exact Hbound].
    - apply sound; [exact Hbound|]. rewrite Hseq. now apply Hlisted.
  Qed.
End DieWith.

(** The sizes of the families *)

(* These are the counts of a sequence that is written out, and of an alternating one. *)
Definition entry (s : list Z) (i : Z) : Z := nth (Z.to_nat i) s 0.
Definition alternate (A B i : Z) : Z := if Z.even i then A else B.

(* Three counts a, b, c make a + b + c faces, which lie b + 2c above the bound. *)
Lemma three_counts a b c :
  faces_of (entry [a; b; c]) 2 = a + b + c /\ spare_of (entry [a; b; c]) 2 = b + 2 * c.
Proof.
  change (a + (b + (c + 0)) = a + b + c /\ a * 0 + (b * 1 + (c * 2 + 0)) = b + 2 * c). lia.
Qed.

(* One more count adds its faces, each at its height. *)
Lemma one_more_count c m : 0 <= m ->
  faces_of c m = faces_of c (m - 1) + c m /\ spare_of c m = spare_of c (m - 1) + c m * m.
Proof.
  intros Hm. unfold faces_of, spare_of.
  replace (range 0 m) with (range 0 (m - 1 + 1)) by (f_equal; lia).
  rewrite !total_range_step, Z.sub_add by lia. split; reflexivity.
Qed.

(* An alternating sequence has A at the even heights. *)
Lemma alternate_even A B k : alternate A B (2 * k) = A.
Proof. unfold alternate. now rewrite Z.even_mul. Qed.

(* It has B at the odd heights. *)
Lemma alternate_odd A B k : alternate A B (2 * k + 1) = B.
Proof. unfold alternate. now rewrite Z.add_comm, Z.even_add_mul_2. Qed.

(* The size of k pairs A, B follows by induction on k. *)
Lemma ending_in_B A B : forall k, 0 <= k ->
  faces_of (alternate A B) (2 * k - 1) = k * A + k * B
  /\ spare_of (alternate A B) (2 * k - 1) = (k - 1) * k * A + k * k * B.
Proof.
  refine (up_from _ _ _ _).
  - split; reflexivity.
  - intros k Hk [Hfaces Hspare]. replace (2 * (k + 1) - 1) with (2 * k + 1) by lia.
    destruct (one_more_count (alternate A B) (2 * k + 1)) as [-> ->]; [lia|].
    rewrite Z.add_simpl_r.
    destruct (one_more_count (alternate A B) (2 * k)) as [-> ->]; [lia|].
    rewrite Hfaces, Hspare, alternate_even, alternate_odd. split; ring.
Qed.

(* A last A after the k pairs adds A faces at the height 2k. *)
Lemma ending_in_A A B k : 0 <= k ->
  faces_of (alternate A B) (2 * k) = (k + 1) * A + k * B
  /\ spare_of (alternate A B) (2 * k) = k * (k + 1) * A + k * k * B.
Proof.
  intros Hk. destruct (one_more_count (alternate A B) (2 * k)) as [-> ->]; [lia|].
  destruct (ending_in_B A B k Hk) as [-> ->]. rewrite alternate_even. split; ring.
Qed.

(* An alternating sequence ends in B or in A, by the parity of its length. *)
Lemma alternating_size A B m : 0 <= m ->
  let n := faces_of (alternate A B) m in
  let T := spare_of (alternate A B) m in
  exists k,
    (1 <= k /\ m = 2 * k - 1 /\ n = k * A + k * B /\ T = (k - 1) * k * A + k * k * B)
    \/ (0 <= k /\ m = 2 * k /\ n = (k + 1) * A + k * B /\ T = k * (k + 1) * A + k * k * B).
Proof.
  intros Hm. cbv zeta. destruct (Z.Even_or_Odd m) as [[k ->]|[k ->]].
  - exists k. right. destruct (ending_in_A A B k); lia.
  - exists (k + 1). left. replace (2 * k + 1) with (2 * (k + 1) - 1) by lia.
    destruct (ending_in_B A B (k + 1)); lia.
Qed.

(** From an unbeatable die to the formulas *)

(* Each family of the classification fixes the number of faces n and their total height T. *)
Lemma unbeatable_cases L n S d : 2 <= n -> in_collective L n S d -> unbeatable L d ->
  let T := S - n * L in
  n = 2
  \/ (n = 3 /\ (T = 5 \/ T = 4))
  \/ (exists A, 1 <= A /\ n = 2 * A + 2 /\ T = 2 * A + 3)
  \/ (exists A B m, 0 <= A /\ 0 <= B /\ 0 <= m /\ has_counts L d (alternate A B) m
        /\ n = faces_of (alternate A B) m /\ T = spare_of (alternate A B) m).
Proof.
  intros Hn (Hlength & Hsum & Hbound) Hunbeatable T.
  assert (Hsize : forall c m, sequence L d = map c (range 0 m) ->
                    n = faces_of c m /\ T = spare_of c m).
  { intros c m Hseq. unfold T. rewrite <- Hlength, <- Hsum.
    now apply collective_of_counts, counts_of_sequence. }
  assert (Hlisted : listed (sequence L d)) by (apply complete; [lia|assumption..]).
  destruct Hlisted as [Htwo|[[Hseq|Hseq]|[(A & HA & Hseq)|(A & B & m & HA & HB & Hseq)]]].
  - left. unfold two_faced in Htwo. rewrite sum_of_sequence in Htwo by assumption. lia.
  - right; left. destruct (Hsize (entry [1; 0; 1; 1]) 3 Hseq). auto.
  - right; left. destruct (Hsize (entry [1; 0; 2]) 2 Hseq). auto.
  - right; right; left. exists A.
    destruct (Hsize (entry [A; 1; A + 1]) 2 Hseq), (three_counts A 1 (A + 1)). lia.
  - right; right; right. exists A, B, m.
    destruct (Hsize (alternate A B) m Hseq).
    destruct (counts_of_sequence L d (alternate A B) m Hbound Hseq). auto 6.
Qed.

(* These sizes are the formulas, except that the one-term sequence A has every face at L. *)
Lemma formulas_of_unbeatable L n S : 2 <= n -> n * L <= S -> has_unbeatable L n S ->
  S = n * L \/ formulas_0 n (S - n * L).
Proof.
  intros Hn Hnonempty (d & Hd & Hunbeatable).
  destruct (Z.eq_dec S (n * L)) as [Hflat|Hraised]; [now left|right]. unfold formulas_0.
  destruct (unbeatable_cases L n S d Hn Hd Hunbeatable)
    as [Htwo|[Hsporadic|[Hgrowing|(A & B & m & HA & HB & Hm & _ & Hfaces & Hspare)]]].
  - left. lia.
  - auto.
  - auto.
  - do 3 right. destruct (alternating_size A B m Hm) as (k & [Hsize|Hsize]).
    + left. exists k, A, B. lia.
    + right. exists k, A, B. assert (k <> 0) by (intros ->; lia). lia.
Qed.

(** From the formulas to an unbeatable die *)

(* An alternating sequence stays alternating when it is cut short, so it always gives a die. *)
Lemma alternating_has_unbeatable L n S A B m : 0 <= A -> 0 <= B -> 0 <= m ->
  n = faces_of (alternate A B) m -> S - n * L = spare_of (alternate A B) m ->
  has_unbeatable L n S.
Proof.
  intros HA HB Hm. apply has_unbeatable_of_counts.
  - intros i. unfold alternate. now destruct (Z.even i).
  - exact Hm.
  - intros k _. do 3 right. now exists A, B, k.
Qed.

(* A listed sequence that is written out gives a die if its last count is positive. *)
Lemma written_has_unbeatable L n S s m : Forall (Z.le 0) s -> 0 <= m -> 1 <= entry s m ->
  listed (map (entry s) (range 0 m)) ->
  n = faces_of (entry s) m -> S - n * L = spare_of (entry s) m -> has_unbeatable L n S.
Proof.
  intros Hs Hm Hlast Hlisted. apply has_unbeatable_of_counts.
  - intros i. unfold entry. rewrite Forall_forall in Hs.
    destruct (nth_in_or_default (Z.to_nat i) s 0) as [Hin| ->]; [now apply Hs|lia].
  - exact Hm.
  - intros k Hk. now rewrite (Hk Hlast).
Qed.

(* Each formula is the size of a listed sequence. *)
Lemma unbeatable_of_formulas L n S : formulas_0 n (S - n * L) -> has_unbeatable L n S.
Proof.
  intros [[-> HS]|[[-> [HS|HS]]|[(A & HA & Hn & HS)|[Hlast_B|Hlast_A]]]].
  - exists [L; S - L]. split; [|now apply sound_two].
    repeat split; [cbn; lia|]. intros x Hx. cbn [In] in Hx. lia.
  - apply (written_has_unbeatable L 3 S [1; 0; 1; 1] 3); try easy.
    + now repeat constructor.
    + right; left. now left.
  - apply (written_has_unbeatable L 3 S [1; 0; 2] 2); try easy.
    + now repeat constructor.
    + right; left. now right.
  - destruct (three_counts A 1 (A + 1)) as [Hfaces Hspare].
    apply (written_has_unbeatable L n S [A; 1; A + 1] 2); try lia.
    + repeat constructor; lia.
    + change (1 <= A + 1). lia.
    + right; right; left. now exists A.
  - destruct Hlast_B as (k & A & B & Hk & HA & HB & Hn & HS).
    destruct (ending_in_B A B k) as [Hfaces Hspare]; [lia|].
    apply (alternating_has_unbeatable L n S A B (2 * k - 1)); lia.
  - destruct Hlast_A as (k & A & B & Hk & HA & HB & Hn & HS).
    destruct (ending_in_A A B k) as [Hfaces Hspare]; [lia|].
    apply (alternating_has_unbeatable L n S A B (2 * k)); lia.
Qed.

(* The formulas list the sum 0 as well, with k = 1, A = n and B = 0. *)
Lemma formulas_0_list_zero n : 0 <= n -> formulas_0 n 0.
Proof. intros Hn. right; right; right; left. exists 1, n, 0. lia. Qed.

(** The theorems *)

Theorem collectives_any_holds : collectives_any.
Proof.
  intros L n S Hn Hnonempty. split.
  - now apply formulas_of_unbeatable.
  - intros [Hflat|Hformulas]; apply unbeatable_of_formulas.
    + rewrite Hflat, Z.sub_diag. apply formulas_0_list_zero. lia.
    + exact Hformulas.
Qed.

(* With L = 0 and a positive sum, the case S = nL does not arise. *)
Theorem collectives_0_holds : collectives_0.
Proof.
  intros n S Hn HS. rewrite (collectives_any_holds 0 n S) by lia.
  rewrite Z.mul_0_r, Z.sub_0_r. split.
  - intros [Hzero|Hformulas]; [lia|exact Hformulas].
  - now right.
Qed.

(* Raising every face by one adds n to the sum, in each formula in turn. *)
Lemma formulas_raised n S : n < S -> (formulas_0 n (S - n) <-> formulas_1_corrected n S).
Proof.
  intros HS. split.
  - intros [H|[H|[(A & H)|[(k & A & B & H)|(k & A & B & H)]]]].
    + left. lia.
    + right; left. lia.
    + right; right; left. exists A. lia.
    + right; right; right; left. exists k, A, B. lia.
    + right; right; right; right. exists k, A, B. lia.
  - intros [H|[H|[(A & H)|[(k & A & B & H)|(k & A & B & H)]]]].
    + left. lia.
    + right; left. lia.
    + right; right; left. exists A. lia.
    + right; right; right; left. exists k, A, B. lia.
    + right; right; right; right. exists k, A, B. lia.
Qed.

(* With L = 1, the case S = n is listed with k = 1, A = n and B = 0. *)
Theorem collectives_1_corrected_holds : collectives_1_corrected.
Proof.
  intros n S Hn HS. rewrite (collectives_any_holds 1 n S) by lia. rewrite Z.mul_1_r.
  destruct (Z.eq_dec S n) as [->|Hraised].
  - split; [intros _|now left]. right; right; right; left. exists 1, n, 0. lia.
  - rewrite formulas_raised by lia. tauto.
Qed.

Print Assumptions collectives_any_holds.
Print Assumptions collectives_0_holds.
Print Assumptions collectives_1_corrected_holds.
