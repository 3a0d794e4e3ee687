(* Above the sum n(n^2 - 3)/2, the least advantage is n - 2.

   If a face has n - 1 free heights below it, an opponent lowers it by n - 1 and raises the others
   by 1, which scores n - 2. A die without such a face has at most that sum. Conversely, against
   faces that are about evenly spaced, an opponent cannot pay for any more. *)
Require Import ZArith List Lia Permutation.
From Counterdice Require Import Dice Basics RangeSums LeastBasics.
Import ListNotations.
Open Scope Z_scope.

(** * The lower bound *)

(* No face lies in the n - 1 heights below the face x. *)
Lemma lowering_across_gap d t x : at_least 0 d -> concedes_at_most d t -> In x d ->
  size d - 1 <= x -> below d (x - (size d - 1)) = below d x -> size d - 2 <= t.
Proof.
  intros D Safe Face High Gap. set (low := x - (size d - 1)) in *.
  destruct (take_face x d) as [r Split]; [now apply count_in|].
  assert (Parts : forall h, total h d = h x + total h r).
  { intros h. apply (total_perm h _ _ Split). }
  assert (Rest : forall y, In y r -> In y d) by (intros; rewrite Split; now right).
  assert (Size : size d = 1 + size r) by (rewrite !size_total; apply Parts).
  assert (Score : score (low :: map (fun y => 1 + y) r) d <= t).
  { apply Safe.
    - rewrite size_cons, Size. unfold size. now rewrite map_length.
    - rewrite <- !total_id, total_cons, total_map, total_add, Parts, <- size_total. lia.
    - intros v [<-|(y & <- & Hy%Rest%D)%in_map_iff]; lia. }
  (* A raised face gains its own count. *)
  assert (Raised : total (fun y => worth d y + (1 + (count d x - 1) * Z.b2z (y =? x))) r
                   <= total (fun y => worth d (1 + y)) r).
  { apply total_le. intros y Hy%Rest%gain_at_own_face. rewrite (Z.add_comm 1 y), worth_step.
    destruct (Z.eqb_spec y x); subst; cbn [Z.b2z]; lia. }
  assert (Equal : total (fun y => Z.b2z (y =? x)) r = count r x).
  { clear. induction r; [reflexivity|]. rewrite total_cons, count_cons. lia. }
  rewrite !total_add, total_scale, <- size_total, Equal in Raised.
  rewrite score_total, total_cons, total_map in Score.
  pose proof (self_score d) as Zero. rewrite Parts in Zero.
  pose proof (count_without_face x d r Split). pose proof (count_nonneg d low).
  rewrite worth_by_below in Score, Zero. nia.
Qed.

(* Without such a gap, the i-th face from below is at most n - 2 + (n - 1)i, counting from 0. *)
Theorem large_sum_lower_bound n d t : size d = n -> at_least 0 d -> concedes_at_most d t ->
  n * (n * n - 3) < 2 * sum d -> n - 2 <= t.
Proof.
  intros Size D Safe Large. apply Z.nlt_ge. intros Small.
  pose proof (concedes_nonneg d t D Safe).
  assert (Low : forall x, 0 <= x -> In x d -> x <= n - 2 + (n - 1) * below d x).
  { refine (Zlt_0_ind _ _). intros x IH _ Face. pose proof (below_nonneg d x).
    destruct (Z_lt_le_dec x (n - 1)); [nia|].
    destruct (face_between d (x - (size d - 1)) x) as [Gap|(y & Lower & Near)]; [lia| |].
    - pose proof (lowering_across_gap d t x D Safe Face). lia.
    - specialize (IH y ltac:(lia) Lower). apply count_in in Lower.
      pose proof (below_face d y x). nia. }
  assert (Sum : total (fun x => 2 * x) d
                <= total (fun x => 2 * (n - 2) + (n - 1) * (n - 1) + (n - 1) * worth d x) d).
  { apply total_le. intros x Face. specialize (Low x (D x Face) Face). apply count_in in Face.
    rewrite worth_by_below. nia. }
  rewrite total_add, !total_scale, self_score, total_id, total_constant in Sum.
  fold (size d) in Sum. rewrite Size in Sum. lia.
Qed.

(** * The dice that reach it *)

(* The faces start at a or later, and rise by at least g each. *)
Fixpoint spaced (g a : Z) (d : die) : Prop :=
  match d with [] => True | x :: r => a <= x /\ spaced g (x + g) r end.

Lemma spaced_at_least g d : 0 <= g -> forall a, spaced g a d -> at_least a d.
Proof.
  intros Hg. induction d as [|x d IH]; intros a Spaced y; [easy|].
  destruct Spaced as [First Rest]. intros [<-|Face%(IH _ Rest)]; lia.
Qed.

(* A progression, with any sum that is left over added to its highest face. *)
Lemma spaced_exists g : forall n, 1 <= n -> forall a S, n * (2 * a + g * (n - 1)) <= 2 * S ->
  exists d, size d = n /\ sum d = S /\ spaced g a d.
Proof.
  refine (up_from _ _ _ _).
  - intros a S Enough. exists [S]. cbn. lia.
  - intros n Hn IH a S Enough. destruct (IH (a + g) (S - a)) as (d & Size & Sum & Spaced); [lia|].
    exists (a :: d). autorewrite with parts. repeat split; trivial; lia.
Qed.

(* The height that a face needs for its wins and ties against a spaced die. *)
Definition cost (g a : Z) (d : die) (v : Z) : Z :=
  a + 1 - g + g * below d v + (g - 1) * count d v.

(* A face above the lowest one pays for the rest of the die. Any other beats nothing. *)
Lemma cost_cons g a x r v : 1 <= g -> a <= x -> at_least (x + g) r -> a + 1 - g <= v ->
  if x <? v then cost g a (x :: r) v = cost g (a + g) r v else cost g a (x :: r) v <= v.
Proof.
  intros Hg First Rest Hv. unfold cost. rewrite below_cons, count_cons.
  destruct (Z.ltb_spec x v), (Z.eqb_spec x v); cbn [Z.b2z]; [lia | lia | |];
    rewrite (below_lowest (x + g)), count_absent by (trivial || lia || (intros Face%Rest; lia)); lia.
Qed.

Lemma cost_paid g d v : 1 <= g -> forall a, spaced g a d -> a + 1 - g <= v -> cost g a d v <= v.
Proof.
  intros Hg. induction d as [|x r IH]; intros a Spaced Hv; [unfold cost; cbn; lia|].
  destruct Spaced as [First Rest].
  pose proof (cost_cons g a x r v Hg First (spaced_at_least g r ltac:(lia) _ Rest) Hv) as Cost.
  destruct (Z.ltb_spec x v); [|easy]. specialize (IH _ Rest). unfold cost in *. lia.
Qed.

Lemma total_count_nonneg d e : 0 <= total (count d) e.
Proof.
  induction e as [|v e]; [easy|]. rewrite total_cons. pose proof (count_nonneg d v). lia.
Qed.

(* The score and the cost of an opponent, by its numbers of wins and ties. *)
Lemma wins_and_ties g a d e : exists wins ties, 0 <= ties
  /\ score e d = 2 * wins + ties - size e * size d
  /\ total (cost g a d) e = size e * (a + 1 - g) + g * wins + (g - 1) * ties.
Proof.
  exists (total (below d) e), (total (count d) e). split; [apply total_count_nonneg|].
  rewrite score_total. unfold cost.
  induction e as [|v e IH]; autorewrite with parts; rewrite ?worth_by_below; lia.
Qed.

Lemma triangle n : exists h, 2 * h = n * (n - 1).
Proof.
  destruct (Z.Even_or_Odd n) as [[k ->]|[k ->]];
    [exists (k * (2 * k - 1)) | exists (k * (2 * k + 1))]; lia.
Qed.

(* If all faces but the lowest rise by s, then every height above a + 1 pays s more than its cost.
   An opponent with a large mean has such a face. *)
Lemma raised_cost_paid g a s upper e : 0 <= s <= 1 -> a + 1 <= g -> 0 <= a ->
  spaced g (a + g + s) upper -> at_least 0 e -> size e * (a + 1) < sum e ->
  total (cost g a (a :: upper)) e + s <= sum e.
Proof.
  intros Hs Hg Ha Spaced E Large. set (spare := fun v => v + -1 * cost g a (a :: upper) v).
  assert (Weaker : spaced g (a + g) upper) by (destruct upper; cbn in *; intuition lia).
  assert (Spare : forall v, In v e -> 0 <= spare v /\ (a + 1 < v -> s <= spare v)).
  { intros v Hv%E. pose proof (spaced_at_least g upper ltac:(lia) _ Weaker) as Upper.
    pose proof (cost_cons g a a upper v ltac:(lia) ltac:(lia) Upper).
    pose proof (cost_paid g upper v ltac:(lia) _ Spaced).
    pose proof (cost_paid g upper v ltac:(lia) _ Weaker).
    unfold spare. destruct (Z.ltb_spec a v); unfold cost in *; lia. }
  destruct (face_above (a + 1) e Large) as (v & Face & High).
  assert (Paid : s <= total spare e).
  { rewrite <- (term_le_total spare e v); [now apply Spare | apply Spare | easy]. }
  unfold spare in Paid. rewrite total_add, total_scale, total_id in Paid. lia.
Qed.

(* The progression a, a + g, ... with n faces has the sum hg + na. Less than n is left over. *)
Lemma nearest_progression n h S : 3 <= n -> 2 * h = n * (n - 1) -> n * (n * n - 3) <= 2 * S ->
  exists g a r, S = h * g + n * a + r /\ n <= g /\ 0 <= 2 * a < n /\ 0 <= r < n.
Proof.
  intros Hn Half Large. assert (Hh : 0 < h) by nia.
  pose proof (Z.div_mod S h). pose proof (Z.mod_pos_bound S h Hh).
  pose proof (Z.div_mod (S mod h) n). pose proof (Z.mod_pos_bound (S mod h) n).
  assert (n <= S / h) by (apply Z.div_le_lower_bound; nia).
  assert (0 <= S mod h / n) by (apply Z.div_pos; lia).
  assert (2 * (S mod h / n) < n) by nia.
  exists (S / h), (S mod h / n), (S mod h mod n). lia.
Qed.

(* If n - 1 is left over, every face but the lowest rises by 1. Otherwise the highest takes all. *)
Theorem large_sum_safe_die n S : 3 <= n -> n * (n * n - 3) <= 2 * S ->
  exists d, size d = n /\ sum d = S /\ at_least 0 d /\ concedes_at_most d (n - 2).
Proof.
  intros Hn Large. destruct (triangle n) as [h Half].
  destruct (nearest_progression n h S Hn Half Large) as (g & a & r & Sum & Hg & Ha & Hr).
  assert (exists s, s = 0 /\ r < n - 1 \/ s = 1 /\ r = n - 1) as [s Hs].
  { destruct (Z.eq_dec r (n - 1)); [exists 1 | exists 0]; lia. }
  destruct (spaced_exists g (n - 1)) with (a := a + g + s) (S := S - a)
    as (upper & Size & SumUpper & Spaced); [lia | destruct Hs as [[-> ?]|[-> ?]]; nia |].
  exists (a :: upper). split; [|split; [|split]]; try (autorewrite with parts; lia).
  { intros x [<-|Face%(spaced_at_least g upper ltac:(lia) _ Spaced)]; lia. }
  intros e SizeE SumE E. autorewrite with parts in SizeE, SumE.
  assert (Paid : total (cost g a (a :: upper)) e + s <= sum e).
  { apply raised_cost_paid; trivial; nia. }
  destruct (wins_and_ties g a (a :: upper) e) as (wins & ties & Ties & -> & Cost).
  rewrite size_cons, Size. replace (size e) with n in * by lia.
  (* With all its faces just above those of the die, an opponent would have h + n wins. *)
  assert (Short : 2 + (g - 1) * ties <= g * (h + n - wins)) by lia.
  assert (1 <= h + n - wins) by nia. assert (ties <= 2 * (h + n - wins) - 2) by nia. lia.
Qed.

(* At the sum n(n^2 - 3)/2 itself, the progression n - 2 + (n - 1)i concedes less. *)
Theorem threshold_safe_die n S : 3 <= n -> n * (n * n - 3) = 2 * S ->
  exists d, size d = n /\ sum d = S /\ at_least 0 d /\ concedes_at_most d (n - 3).
Proof.
  intros Hn Threshold. destruct (triangle n) as [h Half].
  destruct (spaced_exists (n - 1) n) with (a := n - 2) (S := S)
    as (d & Size & Sum & Spaced); [lia..|].
  exists d. repeat split; trivial.
  { intros x Face%(spaced_at_least (n - 1) d ltac:(lia) _ Spaced). lia. }
  intros e SizeE SumE E.
  assert (Paid : total (cost (n - 1) (n - 2) d) e <= total (fun v => v) e).
  { apply total_le. intros v Hv%E. apply cost_paid; trivial; lia. }
  destruct (wins_and_ties (n - 1) (n - 2) d e) as (wins & ties & Ties & -> & Cost).
  rewrite total_id in Paid. rewrite SizeE, Size in *.
  assert (Short : n + (n - 2) * ties <= (n - 1) * (h + n - wins)) by nia.
  assert (2 <= h + n - wins) by nia. assert (ties <= 2 * (h + n - wins) - 3) by nia. lia.
Qed.
