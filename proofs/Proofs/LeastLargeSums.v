(* The least advantage at the sums of evenly spaced dice, and above the sum n(n^2 - 3)/2.

   LeastGaps.v gives the lower bounds. Conversely, against faces that are about evenly spaced, each
   win and each tie has a price in height, and an opponent cannot pay for any more. *)
Require Import ZArith List Lia Permutation.
From Counterdice Require Import Dice Basics RangeSums LeastBasics.
Import ListNotations.
Open Scope Z_scope.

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

(* The die (g - 1, 2g - 1, ..., ng - 1). c and c' are n/g and (n - 1)/g, rounded upwards. *)
Theorem spaced_safe_die n g S c c' : 3 <= n -> 2 <= g -> g * (n * (n + 1)) = 2 * (S + n) ->
  g * (c - 1) < n -> g * (c' - 1) < n - 1 ->
  exists d, size d = n /\ sum d = S /\ at_least 0 d /\ concedes_at_most d (n - c - c').
Proof.
  intros Hn Hg Total C C'. destruct (triangle n) as [h Half].
  destruct (spaced_exists g n) with (a := g - 1) (S := S) as (d & Size & Sum & Spaced); [lia..|].
  exists d. repeat split; trivial.
  { intros x Face%(spaced_at_least g d ltac:(lia) _ Spaced). lia. }
  intros e SizeE SumE E.
  assert (Paid : total (cost g (g - 1) d) e <= total (fun v => v) e).
  { apply total_le. intros v Hv%E. apply cost_paid; trivial; lia. }
  destruct (wins_and_ties g (g - 1) d e) as (wins & ties & Ties & -> & Cost).
  rewrite total_id in Paid. rewrite SizeE, Size in *.
  (* With all its faces just above those of the die, an opponent would have u more wins. *)
  set (u := h + n - wins). assert (Short : n + (g - 1) * ties <= g * u) by (unfold u; nia).
  enough (c + c' <= 2 * u - ties) by lia. clearbody u. clear - Hn Hg C C' Ties Short.
  assert (c <= u) by nia. destruct (Z_le_gt_dec (c + c') (2 * u - ties)); [easy|].
  assert ((g - 1) * (2 * u - c - c' + 1) <= (g - 1) * ties) by (apply Z.mul_le_mono_nonneg_l; lia).
  assert ((g - 2) * c <= (g - 2) * u) by (apply Z.mul_le_mono_nonneg_l; lia).
  destruct (Z_le_gt_dec c c'); nia.
Qed.
