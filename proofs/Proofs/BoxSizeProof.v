(* box_size counts the ascending dice of a box that have the sum S. *)
Require Import ZArith List Lia FinFun.
From Counterdice Require Import Dice Boxes ProvedCounter Basics RangeSums Ascending BoxSize.
Import ListNotations.
Open Scope Z_scope.

(** * The dice of a box, listed *)

(* The ascending dice of a box that have no face below x, with any sum. *)
Fixpoint dice_from (x : Z) (low high : die) : list die :=
  match low, high with
  | lo :: low', hi :: high' =>
      flat_map (fun y => map (cons y) (dice_from y low' high')) (range (Z.max x lo) hi)
  | [], [] => [[]]
  | _, _ => []
  end.

Lemma in_dice_from low : forall x high d,
  In d (dice_from x low high) <-> ascending (x :: d) /\ in_box low high d.
Proof.
  induction low as [|lo low IH]; intros x [|hi high] d; cbn [dice_from].
  2, 3: rewrite <- is_in_box_spec; now destruct d.
  - split; [intros [<-|[]]; repeat constructor|]. intros (_ & Low & _). inversion Low. now left.
  - rewrite in_flat_map. split.
    + intros (y & Y%in_range & (rest & <- & Rest%IH)%in_map_iff).
      rewrite ascending_two, in_box_cons. intuition lia.
    + destruct d as [|y d]; [now intros (_ & Low & _)|]. rewrite ascending_two, in_box_cons.
      intros ([] & ? & ?). exists y. split; [apply in_range; lia|now apply in_map, IH].
Qed.

Lemma no_repeats_app {A} (a b : list A) :
  NoDup a -> NoDup b -> (forall x, In x a -> ~ In x b) -> NoDup (a ++ b).
Proof.
  intros DistinctA DistinctB. induction DistinctA as [|x a New _ IH]; intros Apart; [easy|].
  constructor; [|auto with datatypes].
  intros [X|X]%in_app_or; [easy|now apply (Apart x (in_eq _ _))].
Qed.

Lemma dice_from_distinct low : forall x high, NoDup (dice_from x low high).
Proof.
  induction low as [|lo low IH]; intros x [|hi high]; cbn [dice_from]; repeat constructor; auto.
  assert (Firsts : NoDup (range (Z.max x lo) hi)).
  { apply Injective_map_NoDup; [intros i j; lia|apply seq_NoDup]. }
  induction Firsts as [|y firsts New _ Others]; [constructor|]. apply no_repeats_app.
  - apply Injective_map_NoDup; [now intros a b [=]|apply IH].
  - exact Others.
  - now intros d (a & <- & _)%in_map_iff (z & I & (b & [= -> _] & _)%in_map_iff)%in_flat_map.
Qed.

(** * The polynomial *)

Definition polynomial (X : Z) (low : die) (dice : list die) : Z :=
  sum (map (fun d => X ^ (sum d - sum low)) dice).

Lemma polynomial_app X low a b :
  polynomial X low (a ++ b) = polynomial X low a + polynomial X low b.
Proof. unfold polynomial. now rewrite map_app, <- !total_id, total_app. Qed.

(* The recurrence: choose the first face y, and then the others from y on. *)
Lemma polynomial_by_first_face X x lo low hi high :
  polynomial X (lo :: low) (dice_from x (lo :: low) (hi :: high))
  = total (fun y => X ^ (y - lo) * polynomial X low (dice_from y low high)) (range (Z.max x lo) hi).
Proof.
  cbn [dice_from].
  assert (Firsts : at_least lo (range (Z.max x lo) hi)) by (intros y Y%in_range; lia).
  induction (range _ hi) as [|y firsts IH]; [reflexivity|]. cbn [flat_map].
  rewrite polynomial_app, total_cons, IH by (intros z I; auto with datatypes). f_equal.
  assert (Above : forall d, In d (dice_from y low high) -> sum low <= sum d).
  { now intros d (_ & Low%below_sum & _)%in_dice_from. }
  specialize (Firsts y (in_eq _ _)). clear IH. unfold polynomial.
  induction (dice_from y low high) as [|d dice IH]; [cbn; lia|].
  cbn [map]. rewrite sum_cons, IH, !sum_cons, Z.mul_add_distr_l by auto with datatypes.
  specialize (Above d (in_eq _ _)). rewrite <- Z.pow_add_r by lia. do 2 f_equal. lia.
Qed.

Lemma hd_is_first (l : list Z) : hd 0 l = nth 0 l 0.
Proof. now destruct l. Qed.

(* Let later hold rest y for each first face y. Then entry i adds up the faces from x + i on. *)
Lemma add_first_face_spec bits (rest : Z -> Z) lo hi next fuel : 0 <= bits -> forall x later,
  lo <= x -> hi - x < Z.of_nat fuel ->
  (forall y, x <= y <= hi -> nth (Z.to_nat (y - Z.max x next)) later 0 = rest y) ->
  forall i, nth i (add_first_face bits fuel x hi (bits * (x - lo)) next later) 0
            = total (fun y => (2 ^ bits) ^ (y - lo) * rest y) (range (x + Z.of_nat i) hi).
Proof.
  intros Bits. induction fuel as [|fuel IH]; intros x later Lo Fuel Later i; cbn [add_first_face].
  { rewrite range_nil by lia. now destruct i. }
  destruct (Z.ltb_spec hi x); [rewrite range_nil by lia; now destruct i|].
  replace (bits * (x - lo) + bits) with (bits * (x + 1 - lo)) by lia.
  set (shifted := if x <? next then later else tl later).
  assert (Shifted : forall y, x + 1 <= y <= hi ->
                    nth (Z.to_nat (y - Z.max (x + 1) next)) shifted 0 = rest y).
  { intros y Y. rewrite <- Later by lia. unfold shifted.
    destruct (Z.ltb_spec x next); [f_equal; lia|].
    replace (Z.to_nat (y - Z.max x next)) with (S (Z.to_nat (y - Z.max (x + 1) next))) by lia.
    destruct later; [now destruct Z.to_nat|reflexivity]. }
  destruct i as [|i]; cbn [nth].
  - rewrite !hd_is_first, IH, !Z.add_0_r, (range_cons x), total_cons by (auto; lia).
    rewrite <- (Later x), Z.shiftl_mul_pow2, Z.pow_mul_r by nia.
    replace (Z.to_nat (x - Z.max x next)) with 0%nat; lia.
  - rewrite IH by (auto; lia). do 2 f_equal. lia.
Qed.

(* The first entry also serves for every x below the first face of low. *)
Lemma polynomials_spec widest bits M low : 0 <= bits -> forall L high x,
  M - L < Z.of_nat widest -> ascending (L :: low) -> at_most M high ->
  nth (Z.to_nat (x - hd x low)) (polynomials widest bits low high) 0
  = polynomial (2 ^ bits) low (dice_from x low high).
Proof.
  intros Bits. induction low as [|lo low IH]; intros L [|hi high] x Widest Order High;
    cbn [hd polynomials]; [now rewrite Z.sub_diag|now destruct Z.to_nat|now destruct Z.to_nat|].
  apply ascending_two in Order as [Lo Order]. pose proof (High hi (in_eq _ _)).
  rewrite polynomial_by_first_face.
  replace (Z.max x lo) with (lo + Z.of_nat (Z.to_nat (x - lo))) by lia.
  rewrite <- (add_first_face_spec bits _ lo hi (hd hi low) widest Bits lo
                                  (polynomials widest bits low high));
    [now rewrite Z.sub_diag, Z.mul_0_r|lia|lia|].
  intros y Y. rewrite <- (IH lo) by (auto; try lia; intros z I; auto with datatypes). f_equal.
  destruct low as [|next low]; [|apply ascending_two in Order]; cbn [hd]; lia.
Qed.

(** * Its digits *)

Definition with_sum (S : Z) (dice : list die) : list die := filter (fun d => sum d =? S) dice.

Lemma polynomial_at_one low (dice : list die) : (forall d, In d dice -> sum low <= sum d) ->
  polynomial 1 low dice = Z.of_nat (length dice).
Proof.
  unfold polynomial. induction dice as [|d dice IH]; intros Above; [reflexivity|].
  cbn [map length]. rewrite sum_cons, IH, Z.pow_1_l
    by auto using Zle_minus_le_0 with datatypes.
  lia.
Qed.

(* A die adds 1 to the digit, or adds to higher digits, or adds at most 1 / X of its unit. *)
Lemma polynomial_digit X S low (dice : list die) :
  sum low <= S -> (forall d, In d dice -> sum low <= sum d) -> Z.of_nat (length dice) < X ->
  polynomial X low dice / X ^ (S - sum low) mod X = Z.of_nat (length (with_sum S dice)).
Proof.
  intros Slack Above Large. assert (Positive : 0 < X) by lia.
  set (unit := X ^ (S - sum low)). assert (Unit : 0 < unit) by (apply Z.pow_pos_nonneg; lia).
  assert (Parts : exists below above, let digit := Z.of_nat (length (with_sum S dice)) in
            polynomial X low dice = unit * (digit + above * X) + below
            /\ 0 <= below /\ below * X <= Z.of_nat (length dice) * unit
            /\ digit <= Z.of_nat (length dice)).
  { clear Large. cbv zeta. unfold polynomial, with_sum.
    induction dice as [|d dice IH]; [exists 0, 0; cbn; lia|].
    destruct IH as (below & above & IH); [auto with datatypes|]. specialize (Above d (in_eq _ _)).
    cbn [map filter]. rewrite sum_cons.
    destruct (Z.eqb_spec (sum d) S) as [->|]; [|destruct (Z_lt_le_dec (sum d) S)]; cbn [length].
    - exists below, above. fold unit. lia.
    - exists (below + X ^ (sum d - sum low)), above.
      pose proof (Z.pow_nonneg X (sum d - sum low)).
      pose proof (Z.pow_le_mono_r X (Z.succ (sum d - sum low)) (S - sum low)) as Less.
      rewrite Z.pow_succ_r in Less by lia. fold unit in Less. lia.
    - exists below, (above + X ^ (sum d - S - 1)).
      replace (sum d - sum low) with (S - sum low + Z.succ (sum d - S - 1)) by lia.
      rewrite Z.pow_add_r, Z.pow_succ_r by lia. fold unit. lia. }
  destruct Parts as (below & above & Split & Below & Small & Digit).
  apply Z.div_unique_pos in Split as <-; [|nia]. rewrite Z.mod_add, Z.mod_small; lia.
Qed.

Theorem box_size_counts widest S L M low high :
  M - L < Z.of_nat widest -> ascending (L :: low) -> at_most M high ->
  box_size widest S low high = Z.of_nat (length (with_sum S (dice_from L low high))).
Proof.
  intros Widest Order High. set (dice := dice_from L low high).
  assert (Above : forall d, In d dice -> sum low <= sum d).
  { now intros d (_ & Low%below_sum & _)%in_dice_from. }
  assert (First : forall bits, 0 <= bits ->
                  hd 0 (polynomials widest bits low high) = polynomial (2 ^ bits) low dice).
  { intros bits Bits. unfold dice.
    rewrite <- (polynomials_spec widest bits M low Bits L), hd_is_first by easy.
    f_equal. destruct low; [|apply ascending_two in Order]; cbn [hd]; lia. }
  unfold box_size. destruct (Z.ltb_spec (S - sum low) 0).
  - destruct (with_sum S dice) as [|d others] eqn:Some; [reflexivity|].
    pose proof (in_eq d others) as D. rewrite <- Some in D.
    apply filter_In in D as [D%Above Sum]. lia.
  - rewrite (First 0), Z.pow_0_r, polynomial_at_one by easy.
    pose proof (Z.log2_nonneg (Z.of_nat (length dice))).
    rewrite First, Z.shiftr_div_pow2, Z.shiftl_1_l, Z.pow_mul_r by nia.
    apply polynomial_digit; [lia|exact Above|]. apply Z.log2_lt_cancel. rewrite Z.log2_pow2; lia.
Qed.
