(* Every die that is unbeatable under a cap is listed. Each condition comes from one opponent,
   which either drops a face from the cap (k = 1) or lifts a face to it (k = -1). *)
Require Import ZArith List Lia.
From Counterdice Require Import Dice Classification Capped.
From Counterdice Require Import Basics ClassificationProof CappedBody CappedShapes.
Import ListNotations.
Open Scope Z_scope.

Section Opponents.
  Variables (L M C : Z) (b : die).
  Hypotheses (D : at_least L b) (Room : highest L b < M) (Cap : 1 <= C).
  Hypotheses (Drop : withstands L M b C 1) (Lift : withstands L M b C (-1)).

  (* The opponent drops a face from the cap and shares the sum out evenly. *)
  Lemma even_drop : even_split M b <= size b + C.
  Proof.
    destruct (most_even_size_and_sum (size b + 1) (sum b + M)) as [Size Sum]; [lia|].
    pose proof (sum_lower_bound L b D). pose proof (proj1 (highest_ge L b)).
    rewrite <- (Z.mul_1_l (size b + C)). apply Drop; [apply most_even_at_least|..]; lia.
  Qed.

  (* The opponent lifts a face to the cap and shares the rest of the sum out evenly. *)
  Lemma even_lift : 2 <= size b -> M - L <= sum b - size b * L ->
    total (worth b) (most_even (size b - 1) (sum b - M)) <= - (size b + C).
  Proof.
    intros Two Light.
    destruct (most_even_size_and_sum (size b - 1) (sum b - M)) as [Size Sum]; [lia|].
    replace (- (size b + C)) with (-1 * (size b + C)) by lia.
    apply Lift; [apply most_even_at_least|..]; lia.
  Qed.

  (* A body that can pay for a face at the cap has at least two faces. *)
  Lemma lift_needs_two_faces : M - L <= sum b - size b * L -> 2 <= size b.
  Proof.
    intros Light. destruct (highest_ge L b) as [Low High].
    pose proof (sum_upper_bound _ b High) as Sum.
    destruct (Z_le_gt_dec 2 (size b)); [easy|].
    assert (size b = 0 \/ size b = 1) as [Size|Size] by lia; rewrite Size in *; lia.
  Qed.

  (* A lift beats a body of two faces, since the one face left scores at least -2. *)
  Lemma two_faces_heavy : size b = 2 -> sum b - size b * L < M - L.
  Proof.
    intros Size. apply Z.nle_gt. intros Light. rewrite Size in Light.
    assert (Score : total (worth b) [sum b - M] <= -1 * (size b + C)).
    { apply Lift; [intros x|..]; cbn [In length sum fold_right]; lia. }
    rewrite total_cons, total_nil in Score. pose proof (worth_bounds b (sum b - M)). lia.
  Qed.

  (* With room above two faces, the opponent lowers a cap face by 2 and raises both by 1. *)
  Lemma two_faces_exception : ~ (size b = 2 /\ C = 1 /\ highest L b + 3 <= M).
  Proof.
    intros (Size & One & Far).
    destruct (shape_two_faces L b D Size) as (x & y & Order & Sum & High & W).
    assert (Score : total (worth b) [x + 1; y + 1; M - 2] <= 1 * (size b + C)).
    { apply Drop; [intros v|rewrite Size|rewrite Sum]; cbn [In length sum fold_right]; lia. }
    rewrite !total_cons, total_nil, !W in Score. lia.
  Qed.

  (* Against 1, 0, 1, 1 a lift wins if the cap is L + 4; at L + 5 a lift or a drop wins. *)
  Lemma body_1011_heavy : sequence L b = [1; 0; 1; 1] -> sum b - size b * L < M - L.
  Proof.
    intros S. destruct (shape_1011 L b D S) as (Size & Sum & High & W).
    apply Z.nle_gt. intros Light. rewrite Size in Light.
    assert (Up : total (worth b) [L; 2 * L + 5 - M] <= -1 * (size b + C)).
    { apply Lift; [intros v|rewrite Size|rewrite Sum]; cbn [In length sum fold_right]; lia. }
    assert (Down : total (worth b) [L + 3; L + 3; L + 3; M - 4] <= 1 * (size b + C)).
    { apply Drop; [intros v|rewrite Size|rewrite Sum]; cbn [In length sum fold_right]; lia. }
    rewrite !total_cons, total_nil, !W in Up.
    rewrite !total_cons, total_nil, !W in Down.
    assert (M = L + 4 \/ M = L + 5) as [-> | ->] by lia; lia.
  Qed.

  (* Against 1, 0, 2 a lift wins if the cap is L + 3; at L + 4 a lift or a drop wins. *)
  Lemma body_102_heavy : sequence L b = [1; 0; 2] -> sum b - size b * L < M - L.
  Proof.
    intros S. destruct (shape_three_counts L b _ _ _ D S) as (Size & Sum & High & W).
    apply Z.nle_gt. intros Light. rewrite Size in Light.
    assert (Up : total (worth b) [L; 2 * L + 4 - M] <= -1 * (size b + C)).
    { apply Lift; [intros v|rewrite Size|rewrite Sum]; cbn [In length sum fold_right]; lia. }
    assert (Down : total (worth b) [L; L + 3; L + 3; M - 2] <= 1 * (size b + C)).
    { apply Drop; [intros v|rewrite Size|rewrite Sum]; cbn [In length sum fold_right]; lia. }
    rewrite !total_cons, total_nil, !W, !Z.mul_0_l in Up.
    rewrite !total_cons, total_nil, !W, !Z.mul_0_l in Down.
    assert (M = L + 3 \/ M = L + 4) as [-> | ->] by lia; lia.
  Qed.

  (* Against A, 1, A + 1 the opponents use the faces L, L + 2 and at most one odd face. For an even
     M - L the lift and the drop together fix C, and for an odd M - L one of them wins. *)
  Lemma body_a1a_cap A : 1 <= A -> sequence L b = [A; 1; A + 1] -> M - L <= sum b - size b * L ->
    2 * (C + A + 1) = (2 * A + 3) * (M - L - 2).
  Proof.
    intros Pos S Light. destruct (shape_a1a L b A D S) as (Size & Sum & High & W0 & W1 & W2).
    assert (Parity : exists j t, M = L + 2 * j + 1 - t /\ (t = 0 \/ t = 1)).
    { exists ((M - L) / 2), (1 - (M - L) mod 2). Z.div_mod_to_equations. lia. }
    destruct Parity as (j & t & HM & Ht). rewrite Size, Sum in Light.
    assert (Mix : forall k low high, withstands L M b C k -> 0 <= low -> 0 <= high ->
      low + t + high = 2 * A + 2 + k -> t + 2 * high = 2 * A + 3 + k * (M - L) ->
      low * (- A - 2) - t + high * (A + 1) <= k * (2 * A + 2 + C)).
    { intros k low high W Hlow Hhigh Count Weight.
      set (e := repeat L (Z.to_nat low) ++ repeat (L + 1) (Z.to_nat t)
                ++ repeat (L + 2) (Z.to_nat high)).
      assert (T : forall h, total h e = low * h L + t * h (L + 1) + high * h (L + 2)).
      { intros h. unfold e. rewrite !total_app, !total_copies, !Z2Nat.id; lia. }
      assert (Score : total (worth b) e <= k * (size b + C)).
      { apply W.
        - intros x [->%repeat_spec|[->%repeat_spec| ->%repeat_spec]%in_app_or]%in_app_or; lia.
        - rewrite size_as_total, T. lia.
        - rewrite <- total_id, T. replace low with (2 * A + 2 + k - t - high); lia. }
      rewrite T, W0, W1, W2, Size in Score. lia. }
    pose proof (Mix (-1) (A + j - t) (A + 1 - j) Lift) as Up.
    pose proof (Mix 1 (A + 1 - j) (A + 2 + j - t) Drop) as Down.
    clear - Up Down HM Ht Light High Room Pos. subst M. destruct Ht as [-> | ->]; lia.
  Qed.

  (* After an even lift all the other faces lie on the line of an alternating body. *)
  Lemma alternating_cap_bound : alternating (sequence L b) -> M - L <= sum b - size b * L ->
    C <= gain b L * (M - highest L b) - count b (highest L b).
  Proof.
    intros Alt Light. pose proof (lift_needs_two_faces Light) as Two.
    pose proof (even_lift Two Light) as Score.
    destruct (most_even_size_and_sum (size b - 1) (sum b - M)) as [Size Sum]; [lia|].
    rewrite (total_ext _ (fun v => worth b L + gain b L * (v - L))) in Score.
    - rewrite (alternating_line_total L b D Alt M (-1)) in Score; [lia|lia|lia].
    - intros v I. apply alternating_worth; [exact Alt| |].
      + revert v I. apply most_even_at_least. lia.
      + pose proof (sum_upper_bound _ b (proj2 (highest_ge L b))).
        refine (most_even_at_most _ _ _ v _ I). lia.
  Qed.
End Opponents.

(* The die 1, 0, 2, 0, 0, 3 loses to the die with the counts 1, 0, 0, 3, 0, 2. *)
Lemma exception_beatable L M d : within L M d -> 1 <= count d M -> unbeatable_under L M d ->
  sequence L d <> [1; 0; 2; 0; 0; 3].
Proof.
  intros D Cap U S. pose proof (highest_by_sequence L d) as High.
  rewrite S, (highest_at_cap L M d D Cap) in High. cbn [length] in High.
  assert (T : forall h, total h d = h L + 2 * h (L + 1 + 1) + 3 * h (L + 1 + 1 + 1 + 1 + 1)).
  { intros h. rewrite (total_by_sequence L), S by now intros x I%D. cbn [weighted]. ring. }
  assert (Score : score [L; L + 3; L + 3; L + 3; L + 5; L + 5] d <= 0).
  { apply U.
    - apply Nat2Z.inj. now rewrite (size_as_total d), T.
    - rewrite <- (total_id d), T. cbn [sum fold_right]. lia.
    - intros x. cbn [In]. lia. }
  rewrite score_total, !total_cons, total_nil in Score. unfold worth in Score.
  rewrite !T in Score. lia.
Qed.

(* The body is unbeatable without the cap, and the opponents above give the other conditions. *)
Theorem capped_complete L M d : within L M d -> unbeatable_under L M d -> listed_under L M d.
Proof.
  intros D U. destruct (list_eq_dec Z.eq_dec (body M d) []) as [|Body]; [now left|right].
  pose proof (body_at_least L M d D) as Low. pose proof (count_nonneg d M) as Nonneg.
  destruct (highest_below L M _ Body Low (body_below M d)) as [LM Room].
  assert (W : forall k, k <= count d M -> withstands L M (body M d) (count d M) k).
  { intros k. apply unbeatable_withstands; [lia|exact D|exact U]. }
  assert (Listed : size (body M d) <= 2 \/ listed (sequence L (body M d))).
  { destruct (Z_le_gt_dec (size (body M d)) 2); [now left|right].
    apply complete; [lia|exact Low|]. now apply (withstands_zero L M _ (count d M)), W. }
  split; [exact Listed|].
  destruct (Z.eq_dec (count d M) 0); [now left|right].
  assert (Cap : 1 <= count d M) by lia.
  pose proof (W 1 Cap) as Drop. pose proof (W (-1) ltac:(lia)) as Lift.
  assert (Enough : E M d <= count d M).
  { rewrite E_even_split. apply Z.le_sub_le_add_l. now apply (even_drop L). }
  destruct (Z_lt_le_dec (sum (body M d) - size (body M d) * L) (M - L)) as [Heavy|Light].
  - left. repeat split; [exact Heavy|exact Enough|now apply (exception_beatable L M)|].
    now apply two_faces_exception.
  - right.
    destruct (listed_body_cases L _ Body Low Listed) as [S|[S|[S|[S|[(A & Pos & S)|S]]]]].
    + apply lift_needs_two_faces in Light; [lia|exact Room].
    + apply (two_faces_heavy L M (count d M)) in S; [lia|assumption..].
    + apply (body_1011_heavy L M (count d M)) in S; [lia|assumption..].
    + apply (body_102_heavy L M (count d M)) in S; [lia|assumption..].
    + right. split; [exact Light|]. exists A. repeat split; [exact Pos|exact S|].
      now apply (body_a1a_cap L M _ (body M d)).
    + left. repeat split; [exact Light|exact S|exact Enough|]. now apply alternating_cap_bound.
Qed.
