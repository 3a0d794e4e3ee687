(* The only champion is the level die.

   Raising a face from v to v + 1 gains as much in total as there are faces at v and at v + 1 in the
   whole collective. Those at v are counted by the dice with more than k of them, for each k. Fewer
   dice have more than k faces at v + 2: lower k + 1 of them by 2, and give that to the highest other
   face. For k = 0 this misses a die. So the gains fall, but for one die whose faces are all equal.
   Hence the line through the two heights next to the mean lies above the worth of all others. *)
Require Import ZArith List Lia Permutation Sorted.
From Counterdice Require Import Dice Boxes Champion Computed.Champions.
From Counterdice Require Import Basics RangeSums LeastBasics Multisets.
Import ListNotations.
Open Scope Z_scope.

Lemma sum_repeat x k : sum (repeat x k) = Z.of_nat k * x.
Proof. induction k; cbn [repeat]; autorewrite with parts; lia. Qed.

Lemma count_repeat x k v : count (repeat x k) v = Z.of_nat k * Z.b2z (x =? v).
Proof. induction k; cbn [repeat]; [easy|]. rewrite count_cons. lia. Qed.

Lemma count_app a b v : count (a ++ b) v = count a v + count b v.
Proof. unfold count. rewrite count_occ_app. lia. Qed.

Lemma count_at_most d v : count d v <= Z.of_nat (length d).
Proof. apply Nat2Z.inj_le, count_occ_bound. Qed.

Lemma take_copies d v k : Z.of_nat k <= count d v -> exists r, Permutation d (repeat v k ++ r).
Proof.
  intros Enough. apply take_faces. intros w. rewrite count_repeat. pose proof (count_nonneg d w).
  destruct (Z.eqb_spec v w); subst; cbn [Z.b2z]; lia.
Qed.

Definition level_die (n : nat) (S : Z) : die :=
  let higher := Z.to_nat (S mod Z.of_nat n) in
  repeat (S / Z.of_nat n) (n - higher) ++ repeat (S / Z.of_nat n + 1) higher.

Lemma level_die_spec n S : (1 <= n)%nat -> 0 <= S ->
  length (level_die n S) = n /\ sum (level_die n S) = S
  /\ forall x, In x (level_die n S) -> 0 <= S / Z.of_nat n <= x /\ x <= S / Z.of_nat n + 1.
Proof.
  intros Hn HS. unfold level_die. rewrite app_length, !repeat_length, sum_app, !sum_repeat.
  pose proof (Z.mod_pos_bound S (Z.of_nat n) ltac:(lia)). pose proof (Z.div_mod S (Z.of_nat n) ltac:(lia)).
  pose proof (Z.div_pos S (Z.of_nat n) HS ltac:(lia)). split; [lia|]. split.
  - rewrite Nat2Z.inj_sub, Z2Nat.id; lia.
  - intros x [->%repeat_spec| ->%repeat_spec]%in_app_or; lia.
Qed.

Section Collective.
  Variables (n : nat) (S : Z) (all : list die).
  Hypotheses (Hn : (3 <= n)%nat) (HS : 0 <= S) (Listed : lists_collective n S all).
  Let m := S / Z.of_nat n.

  Definition fits (d : die) : Prop := length d = n /\ sum d = S /\ at_least 0 d.

  Lemma fits_perm a b : Permutation a b -> fits a -> fits b.
  Proof.
    intros Same (Length & Sum & Low). repeat split; [now rewrite <- Same | now rewrite <- (sum_perm _ _ Same) |].
    intros x. rewrite <- Same. apply Low.
  Qed.

  Lemma listed_fits d : In d all -> fits d.
  Proof. now intros (_ & (Length & Low) & Sum)%Listed. Qed.

  Lemma listed_once a b : In a all -> In b all -> Permutation a b -> a = b.
  Proof. intros [A _]%Listed [B _]%Listed. now apply sorted_unique. Qed.

  Lemma sorted_listed d : fits d -> In (sort d) all.
  Proof.
    intros (Length & Sum & Low)%(fits_perm d (sort d)); [|now rewrite sort_perm].
    apply Listed. repeat split; trivial using sort_sorted.
  Qed.

  (** * The dice with more than k faces at v *)

  Definition having (k v : Z) : list die := filter (fun d => k <? count d v) all.
  Definition number (k v : Z) : Z := Z.of_nat (length (having k v)).

  Lemma in_having k v d : In d (having k v) <-> In d all /\ k < count d v.
  Proof. unfold having. now rewrite filter_In, Z.ltb_lt. Qed.

  Lemma having_once k v : NoDup (having k v).
  Proof. apply NoDup_filter, Listed. Qed.

  Lemma sorted_having j v r : fits (repeat v j ++ r) -> In (sort (repeat v j ++ r)) (having (Z.of_nat j - 1) v).
  Proof.
    intros Fits. apply in_having. split; [now apply sorted_listed|].
    rewrite (count_perm _ _ v (sort_perm _)), count_app, count_repeat, Z.eqb_refl.
    pose proof (count_nonneg r v). cbn [Z.b2z]. lia.
  Qed.

  (* j faces fall from v + 2 to v, and the highest of the others takes up the sum. *)
  Definition lowered (j : nat) (v : Z) (d e : die) : Prop :=
    exists t r, (forall x, In x r -> x <= t) /\ Permutation d (repeat (v + 2) j ++ t :: r)
                /\ Permutation e (repeat v j ++ t + 2 * Z.of_nat j :: r).

  Lemma lowered_exists j v d : (j < n)%nat -> 0 <= v -> In d (having (Z.of_nat j - 1) (v + 2)) ->
    exists e, In e (having (Z.of_nat j - 1) v) /\ lowered j v d e.
  Proof.
    intros Hj Hv [Fits%listed_fits Enough]%in_having.
    destruct (take_copies d (v + 2) j) as [others Split]; [lia|].
    destruct (highest_face_first others) as (t & r & First & Top).
    { intros ->. destruct (fits_perm _ _ Split Fits) as [Length _].
      rewrite app_nil_r, repeat_length in Length. lia. }
    rewrite First in Split. destruct (fits_perm _ _ Split Fits) as (Length & Sum & Low).
    exists (sort (repeat v j ++ t + 2 * Z.of_nat j :: r)). split; [|exists t, r; auto using sort_perm].
    apply sorted_having. unfold fits. rewrite app_length, repeat_length, sum_app, sum_repeat, sum_cons in *.
    repeat split; [easy | lia |]. assert (Rest : at_least 0 (t :: r)) by (intros x Face; auto using in_or_app).
    apply at_least_cons in Rest as [Ht Rest]. intros x [->%repeat_spec|[<-|Face%Rest]]%in_app_or; lia.
  Qed.

  Lemma lowered_injective j v k a b e : In a (having k (v + 2)) -> In b (having k (v + 2)) ->
    lowered j v a e -> lowered j v b e -> a = b.
  Proof.
    intros [A _]%in_having [B _]%in_having (t & r & Top & SplitA & Same) (t' & r' & Top' & SplitB & Same').
    rewrite Same in Same'. apply Permutation_app_inv_l in Same'.
    assert (X : In (t + 2 * Z.of_nat j) (t' + 2 * Z.of_nat j :: r')) by (rewrite <- Same'; now left).
    assert (Y : In (t' + 2 * Z.of_nat j) (t + 2 * Z.of_nat j :: r)) by (rewrite Same'; now left).
    assert (t = t') as <- by (destruct X as [|X%Top'], Y as [|Y%Top]; lia).
    apply Permutation_cons_inv in Same'. apply listed_once; trivial. now rewrite SplitA, SplitB, Same'.
  Qed.

  Lemma number_falls k v : 0 <= k < Z.of_nat n - 1 -> 0 <= v -> number k (v + 2) <= number k v.
  Proof.
    intros Hk Hv. replace k with (Z.of_nat (Z.to_nat (k + 1)) - 1) by lia.
    apply Nat2Z.inj_le, (injection_length (lowered (Z.to_nat (k + 1)) v)).
    - apply having_once.
    - intros d. apply lowered_exists; lia.
    - apply lowered_injective.
  Qed.

  (* The die whose other faces are level is not reached. *)
  Lemma number_falls_strictly v : 0 <= v <= S -> number 0 (v + 2) < number 0 v.
  Proof.
    intros Hv. destruct (level_die_spec (n - 1) (S - v)) as (Length & Sum & Level); [lia..|].
    set (others := level_die _ _) in *. unfold number.
    destruct (in_split (sort (v :: others)) (having 0 v)) as (a & b & Split).
    { apply (sorted_having 1). repeat split; cbn [repeat app length]; rewrite ?sum_cons; [lia..|].
      intros x [<-|Face%Level]; lia. }
    enough (length (having 0 (v + 2)) <= length (a ++ b))%nat by (rewrite Split, app_length in *; cbn [length]; lia).
    apply (injection_length (lowered 1 v)); [apply having_once | | apply lowered_injective].
    intros d Has. destruct (lowered_exists 1 v d) as (e & Image & Lowered); [lia | lia | easy |].
    exists e. split; [|easy]. change (In e (having 0 v)) in Image. rewrite Split in Image.
    apply in_elt_inv in Image as [->|]; [exfalso | easy].
    destruct Lowered as (t & r & Top & _ & Same). rewrite sort_perm in Same. apply Permutation_cons_inv in Same.
    rewrite Same in Length. destruct r as [|x r]; [cbn in Length; lia|].
    pose proof (Top x (or_introl eq_refl)). pose proof (Level x) as Lower. pose proof (Level (t + 2)) as Upper.
    rewrite Same in Lower, Upper. cbn [In] in Lower, Upper. change (2 * Z.of_nat 1) with 2 in *. intuition lia.
  Qed.

  Lemma all_equal v d : In d (having (Z.of_nat n - 1) v) -> d = repeat v n /\ v = m.
  Proof.
    intros [Fits%listed_fits Enough]%in_having. destruct (take_copies d v n) as [r Split]; [lia|].
    destruct (fits_perm _ _ Split Fits) as (Length & Sum & _). rewrite app_length, repeat_length in Length.
    destruct r; [|cbn in Length; lia]. rewrite app_nil_r in *. split; [now apply Permutation_repeat|].
    unfold m. rewrite <- Sum, sum_repeat, Z.mul_comm, Z.div_mul; lia.
  Qed.

  Lemma number_all_equal v : 0 <= number (Z.of_nat n - 1) v <= Z.b2z (v =? m).
  Proof.
    unfold number. pose proof (all_equal v) as Only. pose proof (having_once (Z.of_nat n - 1) v) as Once.
    destruct (having _ v) as [|a rest]; [destruct (v =? m); easy|].
    destruct (Only a (or_introl eq_refl)) as [-> Mean]. apply Z.eqb_eq in Mean as ->.
    destruct rest as [|b rest]; [easy|]. destruct (Only b) as [-> _]; [cbn; auto|].
    apply NoDup_cons_iff in Once as [[] _]. now left.
  Qed.

  (** * The worth of a height against all faces of the collective *)

  Let crowd := concat all.
  Let usual (v : Z) : Z := total (fun k => number k v) (range 0 (Z.of_nat n - 2)).

  Lemma crowd_count v : count crowd v = usual v + number (Z.of_nat n - 1) v.
  Proof.
    unfold usual. replace (Z.of_nat n - 1) with (Z.of_nat n - 2 + 1) by lia.
    rewrite <- (total_range_step (fun k => number k v)) by lia.
    replace (Z.of_nat n - 2 + 1) with (Z.of_nat n - 1) by lia.
    pose proof listed_fits as Fits. unfold crowd, number, having. clear - Fits.
    induction all as [|d rest IH]; cbn [concat filter]; [rewrite total_constant; cbn; lia|].
    destruct (Fits d) as [Length _]; [now left|].
    pose proof (count_at_most d v). pose proof (count_nonneg d v).
    pose proof (sum_of_steps (fun x => x) (count d v) (Z.of_nat n)) as Layers. cbn beta in Layers.
    rewrite Z.min_l, Z.sub_0_r in Layers by lia.
    rewrite count_app, IH by auto using in_cons. rewrite <- Layers at 1 by lia. rewrite <- total_add.
    apply total_ext. intros k _. destruct (k <? count d v); cbn [length Z.b2z]; lia.
  Qed.

  Lemma usual_falls v : 0 <= v <= S -> usual (v + 2) < usual v.
  Proof.
    intros Hv. unfold usual. rewrite range_cons, !total_cons by lia.
    apply Z.add_lt_le_mono; [now apply number_falls_strictly|].
    apply total_le. intros k Hk%in_range. apply number_falls; lia.
  Qed.

  Lemma usual_gain_falls a : 0 <= a -> forall b, a <= b -> b <= S ->
    usual b + usual (b + 1) + (b - a) <= usual a + usual (a + 1).
  Proof.
    intros Ha. refine (up_from _ _ _ _); [lia|]. intros b Hb IH Small.
    pose proof (usual_falls b). replace (b + 1 + 1) with (b + 2); lia.
  Qed.

  Lemma mean_bounds : 0 <= m <= S.
  Proof. unfold m. split; [apply Z.div_pos | apply Z.div_le_upper_bound]; nia. Qed.

  Lemma gain_falls v : 0 <= v <= S ->
    (v < m -> gain crowd m < gain crowd v) /\ (m < v -> gain crowd v < gain crowd m).
  Proof.
    intros Hv. unfold gain. rewrite !crowd_count. pose proof mean_bounds.
    pose proof (usual_gain_falls v ltac:(lia) m). pose proof (usual_gain_falls m ltac:(lia) v).
    pose proof (number_all_equal v) as A. pose proof (number_all_equal (v + 1)) as B.
    pose proof (number_all_equal m) as C. pose proof (number_all_equal (m + 1)) as D.
    rewrite Z.eqb_refl in C. destruct (Z.eqb_spec (m + 1) m); [lia|].
    destruct (Z.eqb_spec v m), (Z.eqb_spec (v + 1) m) as [Next|]; cbn [Z.b2z] in *;
      try rewrite Next in *; lia.
  Qed.

  (* How far the worth of v lies below the line through the heights m and m + 1. *)
  Let loss (v : Z) : Z := worth crowd m + gain crowd m * (v - m) + -1 * worth crowd v.

  Lemma loss_step v : loss (v + 1) = loss v + gain crowd m - gain crowd v.
  Proof. unfold loss. rewrite worth_step. lia. Qed.

  Lemma loss_none v : m <= v <= m + 1 -> loss v = 0.
  Proof. intros Hv. assert (v = m \/ v = m + 1) as [-> | ->] by lia; rewrite ?loss_step; unfold loss; lia. Qed.

  Lemma loss_elsewhere v : 0 <= v <= S -> Z.max (m - v) (v - m - 1) <= loss v.
  Proof.
    pose proof mean_bounds. destruct (Z_le_gt_dec v m) as [Side|Side%Z.gt_lt%Zlt_le_succ]; revert v Side.
    - refine (down_from _ _ _ _); [rewrite loss_none; lia|].
      intros v Hv IH Within. pose proof (loss_step v). pose proof (gain_falls v). lia.
    - refine (up_from _ _ _ _); [rewrite loss_none; lia|].
      intros v Hv IH Within. pose proof (loss_step v). pose proof (gain_falls v). lia.
  Qed.

  Lemma total_by_loss d : In d all ->
    total_score all d = (worth crowd m - gain crowd m * m) * Z.of_nat n + gain crowd m * S - total loss d.
  Proof.
    intros (Length & Sum & _)%listed_fits. unfold loss. rewrite total_add, total_scale, total_line, Length, Sum.
    enough (total_score all d = total (worth crowd) d) by lia. unfold total_score, crowd. clear.
    induction all as [|e rest IH]; cbn [map concat].
    - rewrite (total_ext _ (fun _ => 0)), total_constant by easy. cbn. lia.
    - rewrite sum_cons, IH, score_total, <- total_add. apply total_ext. intros x _. symmetry. apply total_app.
  Qed.

  Lemma two_heights d : (forall x, In x d -> m <= x <= m + 1) -> forall v,
    count d v = Z.b2z (m =? v) * (size d * (m + 1) - sum d) + Z.b2z (m + 1 =? v) * (sum d - size d * m).
  Proof.
    intros Within v. induction d as [|x d IH]; [cbn; lia|].
    rewrite count_cons, IH by auto using in_cons. autorewrite with parts.
    specialize (Within x (or_introl eq_refl)). assert (x = m \/ x = m + 1) as [-> | ->]; lia.
  Qed.

  Theorem only_champion : exists c, level c /\ forall d, is_champion all d <-> d = c.
  Proof.
    destruct (level_die_spec n S) as (Length & Sum & Level); [lia..|]. fold m in Level.
    set (c := sort (level_die n S)).
    assert (C : In c all) by (apply sorted_listed; repeat split; trivial; intros x Face%Level; lia).
    assert (Near : forall x, In x c -> m <= x <= m + 1).
    { intros x. unfold c. rewrite sort_perm. intros Face%Level. lia. }
    assert (Zero : total loss c = 0) by (rewrite (total_ext _ (fun _ => 0)), total_constant; auto using loss_none; lia).
    assert (Loss : forall d x, In d all -> In x d -> Z.max (m - x) (x - m - 1) <= loss x /\ 0 <= loss x).
    { intros d x (_ & SumD & Low)%listed_fits Face. pose proof (face_le_sum d x Low Face).
      pose proof (loss_elsewhere x). specialize (Low x Face). lia. }
    exists c. split; [intros x y X%Near Y%Near; lia|]. intros d. split.
    - intros [D Best]. specialize (Best c C). rewrite !total_by_loss in Best by easy.
      assert (NearD : forall x, In x d -> m <= x <= m + 1).
      { intros x Face. pose proof (Loss d x D Face).
        pose proof (term_le_total loss d x (fun y Y => proj2 (Loss d y D Y)) Face). lia. }
      apply listed_once; trivial. apply (Permutation_count_occ Z.eq_dec). intros v. apply Nat2Z.inj.
      fold (count d v) (count c v). rewrite !two_heights by easy. unfold size.
      now destruct (listed_fits d D) as (-> & -> & _), (listed_fits c C) as (-> & -> & _).
    - intros ->. split; [easy|]. intros e E. rewrite !total_by_loss by easy.
      pose proof (total_nonneg loss e (fun y Y => proj2 (Loss e y E Y))). lia.
  Qed.
End Collective.

Theorem champion_holds : champion.
Proof. intros n S Hn HS. split; [eexists; apply all_dice_spec | intros all; now apply only_champion]. Qed.
