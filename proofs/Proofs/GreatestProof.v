(* The greatest advantage is (n - 1) min(S, n) - n.

   Two different dice of one sum cross: at some height, the opponent has fewer faces above it. Its a
   low faces then lose to the die's b high ones, with a + b > n, so it loses n pairs or more. For a
   sum below n, a line through the worth of 0 bounds the worth of every height. *)
Require Import ZArith List Lia.
From Counterdice Require Import Dice Boxes LeastAdvantage GreatestAdvantage.
From Counterdice Require Import Basics RangeSums LeastBasics Multisets LeastAdvantageProof.
Import ListNotations.
Open Scope Z_scope.

Lemma above_bounds d v : 0 <= above d v <= size d.
Proof.
  unfold above. induction d as [|x d]; autorewrite with parts; [lia|]. destruct (v <? x); cbn [Z.b2z]; lia.
Qed.

Lemma worth_up_to d v x : x <= v -> worth d x <= size d - 2 * above d v.
Proof.
  intros Low. unfold worth, above. induction d as [|y d]; autorewrite with parts; [lia|].
  destruct (Z.ltb_spec v y); cbn [Z.b2z]; lia.
Qed.

Lemma losses_across e d v : score e d <= size e * size d - 2 * (size e - above e v) * above d v.
Proof.
  rewrite score_total. unfold above at 1. induction e as [|x e]; autorewrite with parts; [lia|].
  pose proof (worth_bounds d x). pose proof (worth_up_to d v x).
  destruct (Z.ltb_spec v x); cbn [Z.b2z]; lia.
Qed.

Lemma some_or_none (f : Z -> Z) l : (exists v, f v < 0) \/ forall v, In v l -> 0 <= f v.
Proof.
  induction l as [|x l [Some|None]]; [now right | now left |].
  destruct (Z_lt_le_dec (f x) 0); [left; eauto | right; intros v [<-|]; auto].
Qed.

Lemma score_at_most n e d : 2 <= n -> size e = n -> size d = n -> sum e = sum d ->
  at_least 0 e -> at_least 0 d -> score e d <= n * (n - 2).
Proof.
  intros Hn SizeE SizeD Sum E D. set (layers := range 0 (sum d - 1)).
  assert (Hs : 0 <= sum d) by (rewrite <- total_id; now apply total_nonneg).
  destruct (some_or_none (fun v => above e v - above d v) layers) as [[v Cross]|Higher].
  - pose proof (losses_across e d v). pose proof (above_bounds e v). pose proof (above_bounds d v).
    assert (n <= (n - above e v) * above d v) by nia. rewrite SizeE, SizeD in *. lia.
  - assert (Layers : forall h, total h e - total h d
                     = total (fun v => (h (v + 1) - h v) * (above e v - above d v)) layers).
    { intros h. rewrite (by_layers h (sum d) e), (by_layers h (sum d) d), SizeE, SizeD; trivial.
      - fold layers. clear. induction layers; autorewrite with parts; lia.
      - split; [auto | now apply face_le_sum].
      - rewrite <- Sum. split; [auto | now apply face_le_sum]. }
    pose proof (Layers (fun x => x)) as Equal. rewrite !total_id in Equal.
    rewrite (total_ext _ (fun v => above e v - above d v)) in Equal by (intros; lia).
    specialize (Layers (worth d)). rewrite self_score, <- score_total in Layers.
    rewrite (total_ext _ (fun _ => 0)), total_constant in Layers; [nia|].
    intros v Layer. pose proof (term_le_total _ _ v Higher Layer). specialize (Higher v Layer).
    cbn beta in *. replace (above e v - above d v) with 0; lia.
Qed.

Lemma lowest_worths d : at_least 0 d ->
  worth d 0 = - above d 0 /\ worth d 1 = size d - above d 0 - above d 1
  /\ above d 0 + above d 1 <= sum d /\ above d 1 <= above d 0
  /\ (above d 1 = 0 -> above d 0 = sum d).
Proof.
  induction d as [|x d IH]; [cbn; lia|]. intros [Hx Rest%IH]%at_least_cons.
  pose proof (above_bounds d 1). unfold worth, above in *. autorewrite with parts.
  destruct (Z.ltb_spec 0 x), (Z.ltb_spec 1 x); cbn [Z.b2z]; lia.
Qed.

Lemma small_sum_score n e d : 2 <= sum d < n -> size e = n -> size d = n -> sum e = sum d ->
  at_least 0 e -> at_least 0 d -> score e d <= (n - 1) * sum d - n.
Proof.
  intros Small SizeE SizeD Sum E (Zero & One & Used & Fewer & Ones)%lowest_worths.
  pose proof (above_bounds d 1). set (slope := n - Z.min 1 (above d 1)).
  assert (Line : total (worth d) e <= total (fun x => - above d 0 + slope * (x - 0)) e).
  { apply total_le. intros x Hx%E. pose proof (worth_bounds d x).
    assert (x = 0 \/ x = 1 \/ 2 <= x) as [->|[->|]] by lia; [lia..|].
    assert (slope * 2 <= slope * x) by (apply Z.mul_le_mono_nonneg_l; lia). lia. }
  rewrite total_line, <- score_total in Line. fold (size e) in Line. rewrite SizeE, Sum in Line.
  destruct (Z.eq_dec (above d 1) 0); [replace slope with n in Line | replace slope with (n - 1) in Line]; nia.
Qed.

Lemma total_repeat h x k : 0 <= k -> total h (repeat x (Z.to_nat k)) = k * h x.
Proof.
  intros Hk. rewrite <- (Z2Nat.id k Hk) at 2.
  induction (Z.to_nat k); cbn [repeat]; autorewrite with parts; lia.
Qed.

(* The best reply to (0, ..., 0, S) has as many positive faces as it can. *)
Theorem greatest_advantage_holds : greatest_advantage.
Proof.
  intros n S Hn HS greatest. set (worst := _ ++ _).
  assert (Bound : forall e d, in_collective (Z.to_nat n) S 0 None e ->
                    in_collective (Z.to_nat n) S 0 None d -> score e d <= greatest).
  { intros e d (SizeE & SumE & E)%member_iff (SizeD & SumD & D)%member_iff; [|lia..].
    unfold greatest. destruct (Z.min_spec S n) as [[Small ->]|[_ ->]].
    - rewrite <- SumD. apply small_sum_score; trivial; lia.
    - rewrite (score_at_most n e d); trivial; lia. }
  assert (Worst : in_collective (Z.to_nat n) S 0 None worst).
  { apply member_iff; [lia|]. unfold worst. rewrite size_total, <- total_id. autorewrite with parts.
    rewrite !total_repeat by lia. repeat split; [lia..|].
    intros x [->%repeat_spec|[<-|[]]]%in_app_or; lia. }
  split; [|intros d a (Member & _ & e & Opponent & <-); auto].
  split; [easy|]. split; [intros e Opponent; auto|]. set (k := Z.min S n) in *.
  exists (repeat 0 (Z.to_nat (n - k)) ++ repeat 1 (Z.to_nat (k - 1)) ++ [S - k + 1]). split.
  - apply member_iff; [lia|]. rewrite size_total, <- total_id. autorewrite with parts.
    rewrite !total_repeat by lia. repeat split; [lia..|].
    intros x [->%repeat_spec|[->%repeat_spec|[<-|[]]]%in_app_or]%in_app_or; lia.
  - rewrite score_total. autorewrite with parts. rewrite !total_repeat by lia.
    unfold worth, worst. autorewrite with parts. rewrite !total_repeat by lia.
    rewrite (Z.sgn_neg (0 - S)), (Z.sgn_neg (1 - S)), (Z.sgn_neg (_ - S)), (Z.sgn_pos (S - k + 1 - 0)) by lia.
    cbn [Z.sub Z.opp Z.add Z.sgn]. unfold greatest. lia.
Qed.
