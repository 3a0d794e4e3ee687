(* Every listed die is unbeatable under its cap. A line above the body's worth bounds the score of
   all opponents at once. *)
Require Import ZArith List Lia.
From Counterdice Require Import Dice Classification Capped.
From Counterdice Require Import Basics ClassificationProof CappedBody CappedShapes.
Import ListNotations.
Open Scope Z_scope.

(** Lines above the worth. *)

(* A line above w times the worth bounds w times the total of an opponent's other faces. *)
Lemma line_bound L M b k e w a slope : (forall v, L <= v -> w * worth b v <= a + slope * (v - L)) ->
  at_least L e -> size e = size b + k -> sum e = sum b + k * M ->
  w * total (worth b) e <= a * size b + slope * (sum b - size b * L) + k * (a + slope * (M - L)).
Proof.
  intros Line He Size Sum. pose proof (total_le _ _ e (fun x I => Line x (He x I))) as Bound.
  rewrite total_scale, total_line, Size, Sum in Bound. lia.
Qed.

(* The line through the worths at q and q + 1 lies nowhere below the worth. *)
Definition tangent (L : Z) (b : die) (q : Z) : Prop :=
  forall v, L <= v -> worth b v <= worth b q + (worth b (q + 1) - worth b q) * (v - q).

(* If the faces of the even split lie on a tangent, the even split is the best drop of one face.
   The line's total over the body is not negative, so the bound for one face covers k faces. *)
Lemma drop_by_tangent L M b C k p : at_least L b -> (forall q, p <= q -> tangent L b q) ->
  (size b + 1) * p <= sum b + M -> even_split M b <= size b + C -> 1 <= k -> withstands L M b C k.
Proof.
  intros D Tangents Mean Enough K e He Size Sum.
  pose proof (Z.div_mod (sum b + M) (size b + 1) ltac:(lia)) as Div.
  pose proof (Z.mod_pos_bound (sum b + M) (size b + 1) ltac:(lia)) as Mod.
  assert (T : tangent L b ((sum b + M) / (size b + 1))).
  { apply Tangents, Z.div_le_lower_bound; lia. }
  unfold even_split in Enough. rewrite (total_most_even _ _ _ _ _ Div Mod) in Enough.
  revert Div T Enough. clear Mod.
  generalize ((sum b + M) / (size b + 1)) ((sum b + M) mod (size b + 1)). intros q r Div T Enough.
  set (line := fun v => worth b q + (worth b (q + 1) - worth b q) * (v - q)).
  assert (Slack : 0 <= total line b).
  { rewrite <- (self_score b). apply total_le. intros v I. now apply T, D. }
  assert (Bound : total (worth b) e <= total line b + k * line M).
  { unfold line. rewrite <- (line_total _ _ _ M k b e Size Sum).
    apply total_le. intros v I. now apply T, He. }
  assert (One : total line b + line M <= size b + C).
  { unfold line. rewrite total_line. replace (sum b) with ((size b + 1) * q + r - M); lia. }
  clearbody line. clear - Slack Bound One K. nia.
Qed.

(* Above the highest face the worth is constant and at its greatest. *)
Lemma tangent_over_highest L b q : highest L b < q -> tangent L b q.
Proof.
  intros H v _. rewrite (worth_over_highest L b q), (worth_over_highest L b (q + 1)) by lia.
  pose proof (worth_bounds b v). lia.
Qed.

(* The worth of an alternating body is concave, so it has a tangent everywhere. *)
Lemma tangent_alternating L b q : alternating (sequence L b) -> L <= q -> tangent L b q.
Proof.
  intros Alt Hq.
  destruct (Z_lt_le_dec (highest L b) q) as [|Top]; [now apply tangent_over_highest|].
  intros v Hv. pose proof (worth_step b q) as Step.
  destruct (alternating_worth L b Alt v Hv) as [Under _].
  rewrite (proj2 (alternating_worth L b Alt q Hq) Top) in *.
  destruct (alternating_gain L b Alt q Hq) as [Less Same].
  destruct (Z_le_gt_dec v q) as [Left|Right].
  - assert (0 <= (gain b L - gain b q) * (q - v)) by (apply Z.mul_nonneg_nonneg; lia).
    rewrite Step. lia.
  - destruct (Z_lt_le_dec q (highest L b)) as [Inside|AtTop].
    + rewrite Step, (Same Inside). lia.
    + assert (0 <= gain b q * (v - q - 1)).
      { pose proof (count_nonneg b q). pose proof (count_nonneg b (q + 1)).
        apply Z.mul_nonneg_nonneg; unfold gain; lia. }
      rewrite (worth_over_highest L b v), <- (worth_over_highest L b (q + 1)), Step by lia. lia.
Qed.

(* The body A, 1, A + 1 has a tangent at its highest face and beyond. *)
Lemma tangent_a1a L b A q : at_least L b -> 1 <= A -> sequence L b = [A; 1; A + 1] ->
  L + 2 <= q -> tangent L b q.
Proof.
  intros D Pos S Hq. destruct (shape_a1a L b A D S) as (Size & _ & High & W0 & W1 & W2).
  destruct (Z.eq_dec q (L + 2)) as [->|]; [|apply tangent_over_highest; lia].
  intros v Hv. rewrite W2, (worth_over_highest L b (L + 2 + 1)), Size by lia.
  assert (v = L \/ v = L + 1 \/ v = L + 2 \/ L + 3 <= v) as [->|[->|[->|Over]]] by lia; try lia.
  assert (0 <= (A + 1) * (v - L - 3)) by (apply Z.mul_nonneg_nonneg; lia).
  rewrite (worth_over_highest L); lia.
Qed.

(** Drops from a heavy top. *)

(* If k C is at least the square of the body's size, even beating the whole body is not enough. *)
Lemma drop_from_large_cap L M b C k : size b * size b <= k * C -> withstands L M b C k.
Proof.
  intros Large e _ Size _.
  pose proof (total_le _ (fun _ => size b) e (fun v _ => proj2 (worth_bounds b v))) as Bound.
  rewrite total_constant, Size in Bound. lia.
Qed.

(* Against two faces only a single drop from at most three cap faces matters. Three faces that
   score more than C + 2 need a sum at which the even split does too, or the exception applies. *)
Lemma drop_two_faces L M b C k : at_least L b -> size b = 2 -> even_split M b <= size b + C ->
  ~ (C = 1 /\ highest L b + 3 <= M) -> 1 <= k <= C -> withstands L M b C k.
Proof.
  intros D Size Enough Exception K.
  destruct (Z_le_gt_dec 4 (k * C)) as [|Small]; [apply drop_from_large_cap; rewrite Size; lia|].
  assert (k = 1) as -> by (clear - K Small; nia).
  destruct (shape_two_faces L b D Size) as (x & y & Order & Sum & High & W).
  unfold even_split in Enough. rewrite Size, Sum in Enough. rewrite High in Exception.
  assert (Split : x + y + M <= 3 * y \/ (x + y + M = 3 * y + 1 /\ (x < y -> 2 <= C))
                  \/ (x + y + M = 3 * y + 2 /\ 2 <= C /\ (x < y -> 3 <= C))).
  { pose proof (Z.div_mod (x + y + M) (2 + 1) ltac:(lia)) as Div.
    pose proof (Z.mod_pos_bound (x + y + M) (2 + 1) ltac:(lia)) as Mod.
    rewrite (total_most_even _ _ _ _ _ Div Mod), !W in Enough. revert Div Mod Enough.
    generalize ((x + y + M) / (2 + 1)) ((x + y + M) mod (2 + 1)). intros q r Div Mod Enough.
    destruct (Z_lt_le_dec q y); [lia|].
    rewrite (Z.sgn_pos (q + 1 - x)), (Z.sgn_pos (q + 1 - y)) in Enough by lia.
    assert (r = 0 \/ r = 1 \/ r = 2) as [->|[->| ->]] by lia; lia. }
  assert (Worth : forall v, worth b v <= -1 \/ (worth b v = 0 /\ x <= v /\ (x < y -> x < v))
                            \/ (worth b v = 1 /\ x < y <= v) \/ (worth b v = 2 /\ y < v)).
  { intros v. rewrite W. clear - Order. lia. }
  intros e _ Sizee Sume. rewrite Size in *. rewrite Sum in Sume.
  destruct e as [|u [|v [|w [|z e]]]]; cbn [length] in Sizee; try lia.
  rewrite !total_cons, total_nil. cbn [sum fold_right] in Sume.
  pose proof (Worth u) as Wu. pose proof (Worth v) as Wv. pose proof (Worth w) as Ww.
  clear - Wu Wv Ww Sume Split Exception K Order. lia.
Qed.

(* The body 1, 0, 1, 1 has tangents from L + 3 on. The slope 4/3 covers the one lower cap. *)
Lemma drop_1011 L M b C k : at_least L b -> sequence L b = [1; 0; 1; 1] ->
  sum b - size b * L < M - L -> even_split M b <= size b + C -> 1 <= k -> withstands L M b C k.
Proof.
  intros D S Heavy Enough K. destruct (shape_1011 L b D S) as (Size & Sum & High & W).
  rewrite Size, Sum in Heavy. destruct (Z.eq_dec M (L + 6)) as [->|].
  - unfold even_split in Enough.
    rewrite Size, (total_most_even _ _ _ (L + 2) 3), !W in Enough by lia.
    assert (Cap : k * 3 <= k * C) by (apply Z.mul_le_mono_nonneg_l; lia). clear Enough.
    assert (Line : forall v, L <= v -> 3 * worth b v <= -6 + 4 * (v - L)).
    { intros v Hv. rewrite W. lia. }
    intros e He Sizee Sume. pose proof (line_bound _ _ _ _ _ _ _ _ Line He Sizee Sume) as Bound.
    rewrite Size, Sum in *. lia.
  - apply (drop_by_tangent L M b C k (L + 3) D); [|rewrite Size; lia|exact Enough|exact K].
    intros q Hq. destruct (Z.eq_dec q (L + 3)) as [->|]; [|apply tangent_over_highest; lia].
    assert (Top : worth b (L + 3) = 2) by (rewrite W; lia).
    intros v Hv. rewrite Top, (worth_over_highest L b (L + 3 + 1)), Size, W; lia.
Qed.

(* The body 1, 0, 2 has tangents from L + 3 on. The slope 5/3 covers the three lower caps. *)
Lemma drop_102 L M b C k : at_least L b -> sequence L b = [1; 0; 2] ->
  sum b - size b * L < M - L -> even_split M b <= size b + C -> ~ (M = L + 5 /\ C = 3) ->
  1 <= k -> withstands L M b C k.
Proof.
  intros D S Heavy Enough Exception K.
  destruct (shape_three_counts L b _ _ _ D S) as (Size & Sum & High & W).
  rewrite Size, Sum in Heavy. destruct (Z_lt_le_dec M (L + 8)).
  - assert (Top : worth b (L + 2) = 1) by (rewrite W; lia).
    unfold even_split in Enough.
    rewrite Size, (total_most_even _ _ _ (L + 2) (M - L - 4)) in Enough by lia.
    rewrite Top, (worth_over_highest L), Size in Enough by lia.
    assert (Cap : k * (5 * (M - L) - 15) <= k * (3 * C)) by (apply Z.mul_le_mono_nonneg_l; lia).
    assert (Line : forall v, L <= v -> 3 * worth b v <= -6 + 5 * (v - L)).
    { intros v Hv. rewrite W. lia. }
    intros e He Sizee Sume. pose proof (line_bound _ _ _ _ _ _ _ _ Line He Sizee Sume) as Bound.
    rewrite Size, Sum in *. lia.
  - apply (drop_by_tangent L M b C k (L + 3) D); [|rewrite Size; lia|exact Enough|exact K].
    intros q Hq. apply tangent_over_highest. lia.
Qed.

(* The even split is the best drop against an alternating body. *)
Lemma drop_alternating L M b C k : L <= M -> at_least L b -> alternating (sequence L b) ->
  even_split M b <= size b + C -> 1 <= k -> withstands L M b C k.
Proof.
  intros LM D Alt. apply (drop_by_tangent L M b C k L D).
  - intros q. now apply tangent_alternating.
  - pose proof (sum_lower_bound L b D). lia.
Qed.

(* Under a heavy top the even split lies at or above the highest face of A, 1, A + 1. *)
Lemma drop_a1a L M b C k A : at_least L b -> 1 <= A -> sequence L b = [A; 1; A + 1] ->
  sum b - size b * L < M - L -> even_split M b <= size b + C -> 1 <= k -> withstands L M b C k.
Proof.
  intros D Pos S Heavy. apply (drop_by_tangent L M b C k (L + 2) D).
  - intros q. now apply tangent_a1a with A.
  - destruct (shape_a1a L b A D S) as (Size & Sum & _). rewrite Size, Sum in *. lia.
Qed.

(** Lifts. *)

(* Under a heavy top the body's sum cannot pay for another face at the cap. *)
Lemma lift_impossible L M b C k : L <= M -> sum b - size b * L < M - L -> k < 0 ->
  withstands L M b C k.
Proof.
  intros LM Heavy K e He Size Sum. pose proof (sum_lower_bound L e He) as Low.
  assert (0 <= (- k - 1) * (M - L)) by (apply Z.mul_nonneg_nonneg; lia).
  rewrite Size, Sum in Low. lia.
Qed.

(* Against an alternating body each lift costs at least the line's value at the cap. *)
Lemma lift_alternating L M b C k : at_least L b -> alternating (sequence L b) ->
  C <= gain b L * (M - highest L b) - count b (highest L b) -> k < 0 -> withstands L M b C k.
Proof.
  intros D Alt Cap K e He Size Sum.
  transitivity (total (fun v => worth b L + gain b L * (v - L)) e).
  - apply total_le. intros v I%He. now apply alternating_worth.
  - rewrite (alternating_line_total L b D Alt M k e Size Sum). apply Z.mul_le_mono_nonpos_l; lia.
Qed.

(* For A, 1, A + 1 the line of slope A + 3/2 bounds every score, an integer, by 1/2. *)
Lemma a1a_withstands L M b C k A : at_least L b -> 1 <= A -> sequence L b = [A; 1; A + 1] ->
  2 * (C + A + 1) = (2 * A + 3) * (M - L - 2) -> withstands L M b C k.
Proof.
  intros D Pos S Cap. destruct (shape_a1a L b A D S) as (Size & Sum & High & W0 & W1 & W2).
  assert (Line : forall v, L <= v -> 2 * worth b v <= - 2 * A - 4 + (2 * A + 3) * (v - L)).
  { intros v Hv.
    assert (v = L \/ v = L + 1 \/ v = L + 2 \/ L + 3 <= v) as [->|[->|[->|Over]]] by lia; try lia.
    assert (0 <= (2 * A + 3) * (v - L - 3)) by (apply Z.mul_nonneg_nonneg; lia).
    rewrite (worth_over_highest L); lia. }
  intros e He Sizee Sume. pose proof (line_bound _ _ _ _ _ _ _ _ Line He Sizee Sume) as Bound.
  replace (- 2 * A - 4 + (2 * A + 3) * (M - L)) with (2 * (size b + C)) in Bound by lia.
  rewrite Size, Sum in *. lia.
Qed.

(** The families. *)

(* A body of at most two faces is unbeatable without a cap, and so is a listed one. *)
Lemma listed_body_unbeatable L b : at_least L b -> size b <= 2 \/ listed (sequence L b) ->
  unbeatable L b.
Proof.
  intros D [Small|Listed]; [|now apply sound].
  destruct (Nat.eq_dec (length b) 2); [now apply sound_two|]. intros e Len Sum _.
  destruct b as [|x [|y b]], e as [|u [|v e]]; cbn in *; lia.
Qed.

(* If every face is at the cap, no face of an opponent wins. *)
Lemma empty_body_unbeatable L M d : within L M d -> body M d = [] -> unbeatable_under L M d.
Proof.
  intros D Empty e _ _ He. rewrite score_total, <- (Z.mul_0_r (size e)), <- total_constant.
  apply total_le. intros v I%He. rewrite (worth_with_cap L M d v D), Empty.
  apply Z.mul_nonneg_nonpos; [apply count_nonneg|lia].
Qed.

(* The body 1, 0, 2 with three faces at the cap L + 5 is the exceptional die. *)
Lemma exception_sequence L M d : within L M d -> sequence L (body M d) = [1; 0; 2] ->
  M = L + 5 -> count d M = 3 -> sequence L d = [1; 0; 2; 0; 0; 3].
Proof.
  intros D S HM Cap. unfold sequence. rewrite (highest_at_cap L M d D) by lia.
  assert (Count : forall v,
    count d v = Z.b2z (L =? v) + 2 * Z.b2z (L + 1 + 1 =? v) + 3 * Z.b2z (M =? v)).
  { intros v. rewrite count_as_total, (total_body L M d _ D), Cap.
    rewrite (total_by_sequence L _ _ (body_at_least L M d D)), S. cbn [weighted]. ring. }
  do 6 rewrite range_cons by lia. rewrite range_nil by lia. cbn [map]. rewrite !Count.
  repeat match goal with |- context [?x =? ?y] => destruct (Z.eqb_spec x y); try lia end.
  reflexivity.
Qed.

(* A heavy top withstands every drop, whichever family its body is in. *)
Lemma drop_heavy_top L M d k : L <= M -> within L M d -> body M d <> [] ->
  size (body M d) <= 2 \/ listed (sequence L (body M d)) -> heavy_top L M d ->
  1 <= k <= count d M -> withstands L M (body M d) (count d M) k.
Proof.
  intros LM D Body Listed (Heavy & Enough & NotSporadic & NotTwo) K.
  pose proof (body_at_least L M d D) as Low. pose proof (proj1 K) as Positive.
  rewrite E_even_split in Enough. apply Z.le_sub_le_add_l in Enough.
  destruct (listed_body_cases L _ Body Low Listed) as [S|[S|[S|[S|[(A & Pos & S)|S]]]]].
  - apply drop_from_large_cap. rewrite S. apply Z.mul_le_mono_nonneg; lia.
  - apply drop_two_faces; tauto.
  - now apply drop_1011.
  - apply drop_102; try assumption. intros [HM Cap].
    now apply NotSporadic, (exception_sequence L M).
  - now apply drop_a1a with A.
  - now apply drop_alternating.
Qed.

(* The body's own game settles k = 0, and each family withstands the lifts and the drops. *)
Theorem capped_sound L M d : within L M d -> listed_under L M d -> unbeatable_under L M d.
Proof.
  intros D Listed. destruct (list_eq_dec Z.eq_dec (body M d) []) as [|Body].
  { now apply empty_body_unbeatable. }
  destruct Listed as [|[Listed Family]]; [easy|].
  pose proof (body_at_least L M d D) as Low.
  pose proof (listed_body_unbeatable L _ Low Listed) as U.
  assert (LM : L <= M) by (pose proof (highest_below L M _ Body Low (body_below M d)); lia).
  destruct Family as [Zero|Family].
  { unfold below_the_cap in Zero. destruct (size_and_sum_body L M d D) as [Size Sum].
    intros e Len Sume He. rewrite score_total, (total_ext _ (worth (body M d))).
    - rewrite Zero in *. apply U; [lia|lia|]. now intros x I%He.
    - intros v _. rewrite (worth_with_cap L M d v D), Zero. lia. }
  apply (withstands_unbeatable L M d D). intros k K.
  destruct (Z.eq_dec k 0) as [->|]; [now apply withstands_zero|].
  destruct Family as [Heavy|[(_ & Alt & Enough & Cap)|(_ & A & Pos & S & Cap)]].
  - destruct (Z_lt_le_dec k 0).
    + apply lift_impossible; [exact LM|apply Heavy|lia].
    + apply drop_heavy_top; try assumption. lia.
  - destruct (Z_lt_le_dec k 0).
    + now apply lift_alternating.
    + rewrite E_even_split in Enough. apply drop_alternating; try assumption; lia.
  - now apply a1a_withstands with A.
Qed.
