(* The natural collectives. The sizes of the unbeatable families are compared with n(n+1)/2. *)
Require Import ZArith List Lia Permutation.
From Counterdice Require Import Dice Classification Collectives.
From Counterdice Require Import Basics ClassificationProof RangeSums CollectivesProof.
Import ListNotations.
Open Scope Z_scope.

(* Twice the sum of 1, ..., n is n(n+1), by induction on n. *)
Lemma twice_standard_sum : forall n, 0 <= n -> 2 * sum (standard n) = n * (n + 1).
Proof.
  refine (up_from _ _ _ _).
  - reflexivity.
  - intros n Hn IH. unfold standard in *. rewrite <- total_id in *.
    rewrite total_range_step; lia.
Qed.

(* So the division in the natural sum is exact. *)
Lemma twice_natural_sum n : 0 <= n -> 2 * natural_sum n = n * (n + 1).
Proof.
  intros Hn. unfold natural_sum. rewrite <- twice_standard_sum by exact Hn.
  now rewrite (Z.mul_comm 2 (sum _)), Z.div_mul, Z.mul_comm.
Qed.

(** The lower bound 0 *)

(* With k pairs A, B the sum is at most kn. That is too small unless A + B = 1. *)
Lemma ending_in_B_not_natural n k A B : 3 < n -> 1 <= k -> 0 <= A -> 0 <= B ->
  n = k * A + k * B -> 2 * ((k - 1) * k * A + k * k * B) <> n * (n + 1).
Proof.
  intros Hn Hk HA HB Hfaces Hsum.
  assert (Hcases : (A = 0 /\ B = 0) \/ (A = 1 /\ B = 0) \/ (A = 0 /\ B = 1) \/ 2 <= A + B) by lia.
  destruct Hcases as [[-> ->]|[[-> ->]|[[-> ->]|Hmany]]].
  - lia.
  - assert (n = k) as -> by lia. nia.
  - assert (n = k) as -> by lia. nia.
  - assert (Hshort : 2 * k <= n) by (clear Hsum; nia).
    assert (Hmean : 2 * k * n - 2 * (k * A) = n * (n + 1)) by (rewrite <- Hsum, Hfaces; ring).
    clear Hsum Hfaces. nia.
Qed.

(* With a last A the mean face is k, so n = 2k - 1. No choice of A and B gives that. *)
Lemma ending_in_A_not_natural n k A B : 3 < n -> 1 <= k -> 0 <= A -> 0 <= B ->
  n = (k + 1) * A + k * B -> 2 * (k * (k + 1) * A + k * k * B) <> n * (n + 1).
Proof.
  intros Hn Hk HA HB Hfaces Hsum.
  assert (Hmean : 2 * k = n + 1).
  { apply (Z.mul_reg_l _ _ n); [lia|]. rewrite <- Hsum, Hfaces. ring. }
  clear Hsum. assert (Hfew : A + B < 2) by nia.
  assert (Hcases : (A = 0 /\ B = 0) \/ (A = 1 /\ B = 0) \/ (A = 0 /\ B = 1)) by lia.
  destruct Hcases as [[-> ->]|[[-> ->]|[-> ->]]]; lia.
Qed.

(* None of the formulas gives the natural sum. *)
Theorem natural_0_holds : natural_0.
Proof.
  intros n Hn Hunbeatable.
  assert (Hsum : 2 * natural_sum n = n * (n + 1)) by (apply twice_natural_sum; lia).
  apply collectives_0_holds in Hunbeatable; [|lia|nia].
  destruct Hunbeatable as [H|[H|[(A & H)|[(k & A & B & H)|(k & A & B & H)]]]].
  - lia.
  - lia.
  - nia.
  - apply (ending_in_B_not_natural n k A B); lia.
  - apply (ending_in_A_not_natural n k A B); lia.
Qed.

(** The lower bound 1, above which the faces lie n(n-1)/2 in all *)

(* With k pairs A, B, that total forces A + B = 2, and then A = 1. *)
Lemma natural_ending_in_B n k A B : 3 < n -> 1 <= k -> 0 <= A -> 0 <= B ->
  n = k * A + k * B -> 2 * ((k - 1) * k * A + k * k * B) = n * (n - 1) -> A = 1 /\ B = 1.
Proof.
  intros Hn Hk HA HB Hfaces Hspare.
  assert (Hmean : 2 * k * n - 2 * (k * A) = n * (n - 1)) by (rewrite <- Hspare, Hfaces; ring).
  clear Hspare.
  assert (Hshort : n - 1 <= 2 * k) by (clear Hfaces; nia).
  assert (Hfew : 1 <= A + B <= 2) by (clear Hmean; nia).
  assert (Hcases : B = 1 - A \/ B = 2 - A) by lia.
  destruct Hcases as [-> | ->].
  - assert (n = k) as -> by lia. clear Hfaces. nia.
  - assert (n = 2 * k) as -> by lia. clear Hfaces. nia.
Qed.

(* With a last A the mean height is k, so n = 2k + 1, which leaves only A = B = 1. *)
Lemma natural_ending_in_A n k A B : 3 < n -> 0 <= A -> 0 <= B ->
  n = (k + 1) * A + k * B -> 2 * (k * (k + 1) * A + k * k * B) = n * (n - 1) -> A = 1 /\ B = 1.
Proof.
  intros Hn HA HB Hfaces Hspare.
  assert (Hmean : 2 * k = n - 1).
  { apply (Z.mul_reg_l _ _ n); [lia|]. rewrite <- Hspare, Hfaces. ring. }
  clear Hspare. assert (Hk : 2 <= k) by lia.
  assert (Hcases : A = 0 \/ A = 1) by nia.
  destruct Hcases as [-> | ->].
  - assert (B <= 2 \/ 3 <= B) as [Hsmall|Hlarge] by lia; nia.
  - nia.
Qed.

(* The standard die is built from the counts 1, 1, ..., 1. *)
Lemma standard_as_counts n : standard n = die_with 1 (alternate 1 1) (n - 1).
Proof.
  unfold standard, die_with. rewrite range_from_zero.
  induction (range 0 (n - 1)) as [|i l IH]; [reflexivity|].
  cbn [map flat_map]. rewrite IH. unfold alternate. now destruct (Z.even i).
Qed.

(* Those counts are not negative. *)
Lemma ones_nonneg i : 0 <= alternate 1 1 i.
Proof. unfold alternate. now destruct (Z.even i). Qed.

(* The standard die has n faces from 1 up, and the natural sum. *)
Lemma standard_in_collective n : 0 <= n -> in_collective 1 n (natural_sum n) (standard n).
Proof.
  intros Hn. repeat split.
  - unfold standard. rewrite range_length. lia.
  - pose proof (twice_standard_sum n Hn). pose proof (twice_natural_sum n Hn). lia.
  - intros x Hx. now apply in_range in Hx.
Qed.

(* Its sequence is alternating, with A = B = 1. *)
Lemma standard_unbeatable n : 1 <= n -> unbeatable 1 (standard n).
Proof.
  intros Hn. apply sound; [apply standard_in_collective; lia|].
  destruct (die_with_sequence 1 (alternate 1 1) (n - 1) ones_nonneg) as (k & Hseq & _); [lia|].
  rewrite standard_as_counts, Hseq. do 3 right. now exists 1, 1, k.
Qed.

(* A die with the counts 1, 1, ..., 1 has each value as often as the standard die. *)
Lemma standard_of_counts n d : has_counts 1 d (alternate 1 1) (n - 1) -> Permutation d (standard n).
Proof.
  intros Hcounts. apply (Permutation_count_occ Z.eq_dec). intros v. apply Nat2Z.inj.
  change (count d v = count (standard n) v).
  now rewrite !count_as_total, Hcounts, standard_as_counts, (die_with_counts _ _ _ ones_nonneg).
Qed.

(* Two faces from 1 up with the sum 3 are 1 and 2. *)
Lemma only_standard_with_two_faces d : in_collective 1 2 3 d -> Permutation d [1; 2].
Proof.
  intros (Hlength & Hsum & Hbound).
  destruct d as [|x [|y [|z d]]]; cbn [length] in Hlength; try lia.
  assert (Hxy : 1 <= x /\ 1 <= y) by (split; apply Hbound; cbn; auto). cbn in Hsum.
  assert (Hcases : (x = 1 /\ y = 2) \/ (x = 2 /\ y = 1)) by lia.
  destruct Hcases as [[-> ->]|[-> ->]].
  - reflexivity.
  - apply perm_swap.
Qed.

(* With more than three faces only the alternating family fits, and only with A = B = 1. *)
Lemma only_standard_with_many_faces n d : 3 < n ->
  in_collective 1 n (natural_sum n) d -> unbeatable 1 d -> Permutation d (standard n).
Proof.
  intros Hn Hd Hunbeatable.
  assert (Hsum : 2 * natural_sum n = n * (n + 1)) by (apply twice_natural_sum; lia).
  assert (Htwo : 2 <= n) by lia.
  destruct (unbeatable_cases 1 n (natural_sum n) d Htwo Hd Hunbeatable)
    as [H|[H|[(A & H)|(A & B & m & HA & HB & Hm & Hcounts & Hfaces & Hspare)]]].
  - lia.
  - lia.
  - exfalso. nia.
  - assert (Hones : A = 1 /\ B = 1 /\ m = n - 1).
    { destruct (alternating_size A B m Hm) as (k & [Hsize|Hsize]).
      - destruct (natural_ending_in_B n k A B) as [-> ->]; lia.
      - destruct (natural_ending_in_A n k A B) as [-> ->]; lia. }
    destruct Hones as (-> & -> & ->). now apply standard_of_counts.
Qed.

Theorem natural_1_corrected_holds : natural_1_corrected.
Proof.
  intros n Hn. split; [|split].
  - apply standard_in_collective. lia.
  - apply standard_unbeatable. lia.
  - intros Hnot_three d Hd Hunbeatable. destruct (Z.eq_dec n 2) as [->|Hnot_two].
    + now apply only_standard_with_two_faces.
    + apply only_standard_with_many_faces; [lia|assumption..].
Qed.

Print Assumptions natural_0_holds.
Print Assumptions natural_1_corrected_holds.
