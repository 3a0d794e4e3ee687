(* The size, the sum and the worths of each kind of body. *)
Require Import ZArith List Lia.
From Counterdice Require Import Dice Classification Capped Basics ClassificationProof CappedBody.
Import ListNotations.
Open Scope Z_scope.

(** Sequences. *)

(* The total of h over faces p, p + 1, ... whose counts are s. *)
Fixpoint weighted (h : Z -> Z) (p : Z) (s : list Z) : Z :=
  match s with
  | [] => 0
  | c :: t => c * h p + weighted h (p + 1) t
  end.

(* The highest face is at least the lower bound. *)
Lemma highest_at_least L d : L <= highest L d.
Proof. exact (proj1 (highest_ge L d)). Qed.

(* A total over a die can be read from its sequence. *)
Lemma total_by_sequence L d h : at_least L d -> total h d = weighted h L (sequence L d).
Proof.
  intros D. rewrite (by_counts L d h D). unfold sequence.
  assert (H : L <= highest L d + 1) by (pose proof (highest_ge L d); lia).
  revert H. generalize (highest L d). intros m. clear D. revert L. refine (down_from _ _ _ _).
  - now rewrite range_nil by lia.
  - intros p Hp IH. rewrite range_cons, total_cons, IH by lia. reflexivity.
Qed.

(* The length of the sequence gives the highest face. *)
Lemma highest_by_sequence L d : highest L d = L + size (sequence L d) - 1.
Proof. apply (map_range (count d)); [reflexivity|apply highest_at_least]. Qed.

(* The highest face of a body lies below the cap. *)
Lemma highest_below L M b : b <> [] -> at_least L b -> below M b -> L <= highest L b < M.
Proof. intros N D B. split; [apply highest_at_least|now apply B, highest_in]. Qed.

(* If a face lies at the cap, it is the highest. *)
Lemma highest_at_cap L M d : within L M d -> 1 <= count d M -> highest L d = M.
Proof.
  intros D I%count_in. pose proof (proj2 (highest_ge L d) M I) as Ge.
  assert (Top : In (highest L d) d).
  { apply highest_in; [now intros ->|]. now intros x J%D. }
  apply D in Top. lia.
Qed.

(* A count is the total of an indicator. *)
Lemma count_as_total d v : count d v = total (fun x => Z.b2z (x =? v)) d.
Proof.
  induction d as [|x d IH]; [reflexivity|]. now rewrite count_cons, total_cons, IH.
Qed.

(* Below the cap, a die and its body have the same counts. *)
Lemma count_body L M d v : within L M d -> v < M -> count d v = count (body M d) v.
Proof.
  intros D H. rewrite !count_as_total, (total_body L M d _ D).
  destruct (Z.eqb_spec M v); cbn [Z.b2z]; lia.
Qed.

(** Short bodies. *)

(* The body 1, 0, 1, 1 has the worths -2, -1, 0, 2, 3, 3, ... from L upwards. *)
Lemma shape_1011 L b : at_least L b -> sequence L b = [1; 0; 1; 1] ->
  size b = 3 /\ sum b = 3 * L + 5 /\ highest L b = L + 3
  /\ forall v, worth b v = Z.sgn (v - L) + Z.sgn (v - (L + 2)) + Z.sgn (v - (L + 3)).
Proof.
  intros D S. rewrite size_as_total, <- total_id, highest_by_sequence.
  rewrite !(total_by_sequence L b _ D), S. cbn [weighted length]. repeat split; try lia.
  intros v. unfold worth. rewrite (total_by_sequence L b _ D), S. cbn [weighted].
  replace (L + 1 + 1 + 1) with (L + 3) by lia. replace (L + 1 + 1) with (L + 2) by lia. ring.
Qed.

(* A body with three counts has its size, sum and worths in closed form. *)
Lemma shape_three_counts L b c0 c1 c2 : at_least L b -> sequence L b = [c0; c1; c2] ->
  size b = c0 + c1 + c2 /\ sum b = (c0 + c1 + c2) * L + c1 + 2 * c2 /\ highest L b = L + 2
  /\ forall v,
     worth b v = c0 * Z.sgn (v - L) + c1 * Z.sgn (v - (L + 1)) + c2 * Z.sgn (v - (L + 2)).
Proof.
  intros D S. rewrite size_as_total, <- total_id, highest_by_sequence.
  rewrite !(total_by_sequence L b _ D), S. cbn [weighted length]. repeat split; try lia.
  intros v. unfold worth. rewrite (total_by_sequence L b _ D), S. cbn [weighted].
  replace (L + 1 + 1) with (L + 2) by lia. ring.
Qed.

(* The body A, 1, A + 1 has the worths -A - 2, -1, A + 1, 2A + 2, 2A + 2, ... from L upwards. *)
Lemma shape_a1a L b A : at_least L b -> sequence L b = [A; 1; A + 1] ->
  size b = 2 * A + 2 /\ sum b = (2 * A + 2) * L + 2 * A + 3 /\ highest L b = L + 2
  /\ worth b L = - A - 2 /\ worth b (L + 1) = -1 /\ worth b (L + 2) = A + 1.
Proof.
  intros D S. destruct (shape_three_counts L b _ _ _ D S) as (Size & Sum & High & W).
  do 3 (split; [lia|]). rewrite !W, !Z.sub_diag. repeat split.
  - rewrite !(Z.sgn_neg (_ - _)) by lia. cbn [Z.sgn]. lia.
  - rewrite (Z.sgn_pos (L + 1 - L)), (Z.sgn_neg (_ - _)) by lia. cbn [Z.sgn]. lia.
  - rewrite !(Z.sgn_pos (_ - _)) by lia. cbn [Z.sgn]. lia.
Qed.

(* A body of two faces x <= y has its sum, highest face and worths in closed form. *)
Lemma shape_two_faces L b : at_least L b -> size b = 2 ->
  exists x y, L <= x <= y /\ sum b = x + y /\ highest L b = y
              /\ forall v, worth b v = Z.sgn (v - x) + Z.sgn (v - y).
Proof.
  intros D Size. destruct b as [|x [|y [|z b]]]; cbn [length] in Size; try lia.
  assert (L <= x /\ L <= y) by (split; apply D; cbn; auto).
  destruct (Z_le_gt_dec x y).
  - exists x, y. cbn. repeat split; try lia.
  - exists y, x. cbn. repeat split; try lia.
Qed.

(* A body that is listed without a cap and has over two faces is in one of the other families. *)
Lemma listed_body_cases L b : b <> [] -> at_least L b -> size b <= 2 \/ listed (sequence L b) ->
  size b = 1 \/ size b = 2 \/ sequence L b = [1; 0; 1; 1] \/ sequence L b = [1; 0; 2]
  \/ a_1_a_plus_1 (sequence L b) \/ alternating (sequence L b).
Proof.
  intros N D [Small|[Two|[Sporadic|Other]]].
  - destruct b; [easy|]. cbn [length] in *. lia.
  - unfold two_faced in Two. rewrite sum_of_sequence in Two by exact D. tauto.
  - unfold sporadic in Sporadic. tauto.
  - tauto.
Qed.

(** Lines. *)

(* A line's total over an opponent's other faces exceeds its total over the body by k times its
   value at the cap. *)
Lemma line_total a slope p M k b e : size e = size b + k -> sum e = sum b + k * M ->
  total (fun v => a + slope * (v - p)) e
  = total (fun v => a + slope * (v - p)) b + k * (a + slope * (M - p)).
Proof. intros Size Sum. rewrite !total_line, Size, Sum. ring. Qed.

(** Alternating bodies. *)
Section Alternating.
  Variables (L : Z) (b : die).
  Hypotheses (D : at_least L b) (Alt : alternating (sequence L b)).

  (* Up to the highest face every step gains the same, and no later step gains more. *)
  Lemma alternating_gain v : L <= v ->
    gain b v <= gain b L /\ (v < highest L b -> gain b v = gain b L).
  Proof.
    assert (P : periodic (count b) L (highest L b)).
    { apply alternating_periodic; [apply count_nonneg|apply highest_at_least|exact Alt]. }
    revert v. refine (up_from _ _ _ _); [lia|]. intros v Hv IH. unfold gain in *.
    pose proof (P v). pose proof (count_above L b (v + 1 + 1)). pose proof (count_nonneg b v). lia.
  Qed.

  (* So the worth follows a line up to the highest face, and never rises above that line. *)
  Lemma alternating_worth v : L <= v ->
    worth b v <= worth b L + gain b L * (v - L)
    /\ (v <= highest L b -> worth b v = worth b L + gain b L * (v - L)).
  Proof.
    revert v. refine (up_from _ _ _ _); [lia|]. intros v Hv IH.
    rewrite worth_step. pose proof (alternating_gain v Hv). lia.
  Qed.

  (* The body lies on the line and ties with itself, so the line's total over an opponent's other
     faces is k times its value at the cap. *)
  Lemma alternating_line_total M k e : size e = size b + k -> sum e = sum b + k * M ->
    total (fun v => worth b L + gain b L * (v - L)) e
    = k * (size b + (gain b L * (M - highest L b) - count b (highest L b))).
  Proof.
    intros Size Sum. destruct (highest_ge L b) as [Low High].
    rewrite (line_total _ _ _ M k b e Size Sum), <- (total_ext (worth b)), self_score.
    - pose proof (proj2 (alternating_worth _ Low) (Z.le_refl _)) as Top.
      pose proof (worth_step b (highest L b)) as Step. unfold gain in Step.
      rewrite (worth_over_highest L), (count_above L b (_ + 1)) in Step by lia.
      rewrite Z.add_0_l. f_equal. lia.
    - intros v I. apply alternating_worth; auto.
  Qed.
End Alternating.
