(* A die with a large sum has wide gaps, and an opponent can use them.

   The gap of a face is its height above the face before it, or above -1. Raising every face by 1
   scores n or more, and costs n. A face that goes to the foot of its gap instead saves that gap, and
   loses 2. One that stays saves 1, and loses 1. The sum plus n counts the i-th gap n + 1 - i times,
   so the u widest gaps have at least the mean with those weights, for u up to (n + 1)/2. *)
Require Import ZArith List Lia Permutation Sorted.
From Counterdice Require Import Dice Basics RangeSums LeastBasics Multisets.
Import ListNotations.
Open Scope Z_scope.

Fixpoint gaps (p : Z) (d : die) : list Z :=
  match d with [] => [] | x :: r => x - p :: gaps x r end.

Definition excess (t : Z) (l : list Z) : Z := total (fun gap => Z.max 0 (gap - t)) l.

Lemma excess_nonneg t l : 0 <= excess t l.
Proof. apply total_nonneg. lia. Qed.

Lemma above_cons x l t : above (x :: l) t = Z.b2z (t <? x) + above l t.
Proof. reflexivity. Qed.

Lemma above_nested l t : 0 <= above l t <= above l (t - 1).
Proof.
  induction l as [|x l]; [easy|]. rewrite !above_cons.
  destruct (Z.ltb_spec t x), (Z.ltb_spec (t - 1) x); cbn [Z.b2z]; lia.
Qed.

Lemma sum_by_gaps t d : forall p,
  2 * (sum d - size d * p) <= t * size d * (size d + 1) + 2 * size d * excess t (gaps p d).
Proof.
  induction d as [|x d IH]; intros p; [cbn; lia|]. specialize (IH x).
  pose proof (excess_nonneg t (gaps x d)). pose proof (size_nonneg d).
  unfold excess in *. cbn [gaps]. autorewrite with parts.
  assert (size d * (x - p - t) <= size d * Z.max 0 (x - p - t)) by (apply Z.mul_le_mono_nonneg_l; lia).
  lia.
Qed.

Lemma score_cons y e x d : at_least (x + 1) e ->
  score (y :: e) (x :: d) = Z.sgn (y - x) + worth d y + size e + score e d.
Proof.
  intros Higher. rewrite !score_total, total_cons, size_total.
  rewrite (total_ext _ (fun v => 1 + worth d v)), total_add.
  - unfold worth. rewrite total_cons. lia.
  - intros v Face%Higher. unfold worth. rewrite total_cons. lia.
Qed.

(* Lowers the faces with gaps wider than t, and some with the gap t, u in all. k more of those stay. *)
Lemma opponent t d : forall p u k, StronglySorted Z.le d -> at_least p d -> 0 <= k <= t ->
  above (gaps p d) t <= u -> u + k <= above (gaps p d) (t - 1) ->
  exists e, size e = size d /\ at_least (p + 1) e
    /\ sum e = sum d + size d - (t * u + excess t (gaps p d) + k) /\ size d - 2 * u - k <= score e d.
Proof.
  induction d as [|x d IH]; intros p u k.
  { cbn. intros. exists []. cbn. replace u with 0 by lia. repeat split; try lia. easy. }
  intros [Sorted Rest]%sorted_cons [First _]%at_least_cons Hk. cbn [gaps]. rewrite !above_cons.
  pose proof (above_nested (gaps x d) t) as Nested. intros Enough Room.
  assert (exists y u' k', 0 <= k' <= t /\ above (gaps x d) t <= u' /\ u' + k' <= above (gaps x d) (t - 1)
            /\ p + 1 <= y /\ x + 1 - y = t * (u - u') + Z.max 0 (x - p - t) + (k - k')
            /\ 1 - 2 * (u - u') - (k - k') <= Z.sgn (y - x)) as (y & u' & k' & ? & ? & ? & ? & ? & ?).
  { destruct (Z.ltb_spec t (x - p)), (Z.ltb_spec (t - 1) (x - p)); cbn [Z.b2z] in *;
      [exists (p + 1), (u - 1), k; lia | lia | | exists (x + 1), u, k; lia].
    destruct (Z_lt_le_dec (above (gaps x d) t) u); [exists (p + 1), (u - 1), k; lia|].
    destruct (Z.eq_dec k 0); [exists (x + 1), u, k | exists x, u, (k - 1)]; lia. }
  destruct (IH x u' k') as (e & Size & Higher & Sum & Score); trivial.
  exists (y :: e). rewrite score_cons, at_least_cons by easy. pose proof (worth_bounds d y).
  unfold excess in *. autorewrite with parts. repeat split; try lia. intros v Face%Higher. lia.
Qed.

(* The least width that at most u gaps exceed. *)
Lemma threshold l u : 0 <= u -> exists t, 0 <= t /\ above l t <= u /\ (t = 0 \/ u < above l (t - 1)).
Proof.
  intros Hu. destruct (highest_ge 0 l) as [Top All].
  assert (Start : above l (highest 0 l) <= u).
  { unfold above. rewrite (total_ext _ (fun _ => 0)), total_constant; [lia|].
    intros x Gap%All. now destruct (Z.ltb_spec (highest 0 l) x); [lia|]. }
  clear All. revert Start. generalize dependent (highest 0 l). refine (up_from _ _ _ _).
  - exists 0. lia.
  - intros t Ht IH Few. destruct (Z_le_gt_dec (above l t) u); [auto|].
    exists (t + 1). replace (t + 1 - 1) with t; lia.
Qed.

Lemma no_gap_negative d : forall p, StronglySorted Z.le d -> at_least p d ->
  above (gaps p d) (0 - 1) = size d.
Proof.
  induction d as [|x d IH]; [easy|]. intros p [Sorted Rest]%sorted_cons [First _]%at_least_cons.
  cbn [gaps]. rewrite above_cons, IH, size_cons by easy.
  destruct (Z.ltb_spec (0 - 1) (x - p)); cbn [Z.b2z]; lia.
Qed.

(* An opponent need not use up the sum, as raising a face never harms it. *)
Lemma smaller_sum_conceded d a e : concedes_at_most d a -> 1 <= size d ->
  size e = size d -> sum e <= sum d -> at_least 0 e -> score e d <= a.
Proof.
  intros Safe Some Size Sum E. destruct e as [|x e]; [cbn in Size; lia|].
  apply at_least_cons in E as [Hx E]. autorewrite with parts in *.
  rewrite <- (Safe (sum d - sum e :: e)); [| now rewrite size_cons | rewrite sum_cons; lia |].
  - rewrite !score_total, !total_cons. apply Z.add_le_mono_r, total_le. lia.
  - apply at_least_cons. split; [lia | easy].
Qed.

(* The last hypothesis says that u gaps of the weighted mean save more than n - k - 1. *)
Theorem lowering_into_gaps n d a u k : size d = n -> at_least 0 d -> concedes_at_most d a ->
  1 <= u -> 2 * u <= n + 1 -> 0 <= k <= 1 -> n * n <= sum d + n ->
  (n - k - 1) * (n * (n + 1)) < 2 * u * (sum d + n) -> n - 2 * u - k <= a.
Proof.
  intros Size D Safe Hu Half Hk Large Wide. pose proof (sort_perm d) as Same.
  assert (Low : at_least (-1) (sort d)) by (intros x; rewrite Same; intros Face%D; lia).
  destruct (threshold (gaps (-1) (sort d)) u) as (t & Ht & Few & Many); [lia|].
  pose proof (sum_by_gaps t (sort d) (-1)) as Mean. pose proof (excess_nonneg t (gaps (-1) (sort d))).
  pose proof (no_gap_negative _ _ (sort_sorted d) Low) as All.
  destruct (opponent t (sort d) (-1) u (Z.min k t)) as (e & SizeE & E & SumE & Score);
    trivial using sort_sorted; [lia | |];
    rewrite ?(size_perm _ _ Same), ?(sum_perm _ _ Same), ?(score_perm _ _ _ Same), ?Size in *.
  { destruct Many as [->|]; lia. }
  set (X := excess _ _) in *.
  assert (Saved : n - k - 1 < t * u + X).
  { apply (Z.mul_lt_mono_pos_r (n * (n + 1))); [nia|].
    assert (u * (2 * (sum d + n)) <= u * (t * n * (n + 1) + 2 * n * X)) by (apply Z.mul_le_mono_nonneg_l; lia).
    assert (n * X * (2 * u) <= n * X * (n + 1)) by (apply Z.mul_le_mono_nonneg_l; nia). lia. }
  assert (t = 0 -> n <= X) by (intros ->; clear - Mean Large Hu Half; nia).
  pose proof (smaller_sum_conceded d a e Safe) as Conceded. clear Mean Wide Large.
  specialize (Conceded ltac:(lia) ltac:(lia) ltac:(destruct (Z.eq_dec t 0); [subst|]; lia) E). lia.
Qed.
