(* Tightening a box neither loses nor gains an ascending die with the sum S. *)
Require Import ZArith List Lia Sorted Permutation.
From Counterdice Require Import Dice Boxes ProvedCounter Basics Ascending Tighten.
Import ListNotations.
Open Scope Z_scope.

(** * Lowering the limits *)

Lemma lower_limit_lowers low : forall m most hi, 0 < m -> lower_limit m most hi low <= hi.
Proof.
  induction low as [|lo low IH]; intros m most hi Positive; cbn [lower_limit]; [lia|].
  destruct (hi <=? lo); [lia|]. rewrite IH by lia.
  destruct (Z.ltb_spec (most + lo) (m * hi)); [apply Z.div_le_upper_bound|]; lia.
Qed.

(* The m - 1 faces before those of d are at least x too. *)
Lemma lower_limit_keeps x low d : face_by_face_below low d -> at_least x d ->
  forall m most hi, 0 < m -> x <= hi -> (m - 1) * x + sum d - sum low <= most ->
  x <= lower_limit m most hi low.
Proof.
  induction 1 as [|lo y low d Y Rest IH]; intros Least m most hi Positive X Shared; [exact X|].
  rewrite !sum_cons in Shared. pose proof (Least y (in_eq _ _)). pose proof (below_sum _ _ Rest).
  cbn [lower_limit]. destruct (hi <=? lo); [exact X|].
  apply IH; [intros z I; auto with datatypes|lia| |lia].
  destruct (_ <? _); [apply Z.div_le_lower_bound|]; lia.
Qed.

Lemma lower_limits_lower slack low : forall high,
  face_by_face_below (lower_limits slack low high) high.
Proof.
  induction low as [|lo low IH]; intros [|hi high]; try apply below_refl.
  constructor; [now apply lower_limit_lowers|apply IH].
Qed.

Lemma lower_limits_keep slack low d : face_by_face_below low d -> ascending d ->
  sum d - sum low <= slack ->
  forall high, face_by_face_below d high -> face_by_face_below d (lower_limits slack low high).
Proof.
  induction 1 as [|lo x low d X Rest IH]; intros Order Slack [|hi high] High; try easy.
  apply ascending_cons in Order as [Order Least]. apply below_cons in High as [Hi High].
  constructor.
  - apply lower_limit_keeps with (x :: d); try lia; [now constructor|].
    intros y [<-|Y%Least]; lia.
  - rewrite !sum_cons in Slack. apply IH; auto. lia.
Qed.

(** * Mirroring *)

Lemma mirror_eq d : mirror d = rev (map Z.opp d).
Proof.
  induction d as [|x d IH] using rev_ind; [reflexivity|].
  unfold mirror in *. now rewrite fold_left_app, map_app, rev_app_distr, IH.
Qed.

Lemma mirror_cons x d : mirror (x :: d) = mirror d ++ [- x].
Proof. now rewrite !mirror_eq. Qed.

Lemma mirror_twice d : mirror (mirror d) = d.
Proof.
  rewrite !mirror_eq, map_rev, rev_involutive, map_map, (map_ext _ _ Z.opp_involutive).
  apply map_id.
Qed.

Lemma mirror_sum d : sum (mirror d) = - sum d.
Proof.
  induction d as [|x d IH]; [reflexivity|].
  rewrite mirror_cons, <- total_id, total_app, !total_id, IH, !sum_cons. cbn. lia.
Qed.

Lemma mirror_below a b : face_by_face_below a b -> face_by_face_below (mirror b) (mirror a).
Proof.
  induction 1; [constructor|]. rewrite !mirror_cons.
  apply Forall2_app; [easy|]. constructor; [lia|constructor].
Qed.

Lemma mirror_ascending d : ascending d -> ascending (mirror d).
Proof.
  induction d as [|x d IH] using rev_ind; [easy|]. intros Order.
  assert (Last : ascending d /\ at_most x d).
  { clear IH. induction d as [|y d IH]; [split; [constructor|easy]|].
    cbn [app] in Order. apply ascending_cons in Order as [[Order Most]%IH Least]. split.
    - apply ascending_cons. split; [easy|]. intros z I. apply Least, in_or_app. now left.
    - intros z [<-|I]; [apply Least, in_elt|auto]. }
  destruct Last as [Rest Most].
  rewrite mirror_eq, map_app. cbn [map]. rewrite rev_unit, <- mirror_eq.
  apply ascending_cons. split; [auto|].
  intros y. rewrite mirror_eq, <- in_rev, in_map_iff. intros (z & <- & I%Most). lia.
Qed.

(** * Both ends *)

Lemma tighten_narrows S low high low' high' : tighten S low high = Some (low', high') ->
  face_by_face_below low low' /\ face_by_face_below high' high.
Proof.
  unfold tighten. destruct (_ <? 0); [easy|]. destruct (_ <? 0); [easy|]. intros [= <- <-].
  split; [|apply lower_limits_lower].
  rewrite <- (mirror_twice low) at 1. apply mirror_below, lower_limits_lower.
Qed.

Lemma tighten_keeps low high d : ascending d -> in_box low high d ->
  exists low' high', tighten (sum d) low high = Some (low', high') /\ in_box low' high' d.
Proof.
  intros Order [Low High]. unfold tighten.
  apply (lower_limits_keep (sum d - sum low) low) in High; auto; [|lia].
  rewrite !(proj2 (Z.ltb_ge _ 0)) by now apply Z.le_0_sub, below_sum.
  eexists _, _. split; [reflexivity|]. split; [|exact High].
  rewrite <- (mirror_twice d) at 4. apply mirror_below, lower_limits_keep.
  - now apply mirror_below.
  - now apply mirror_ascending.
  - rewrite !mirror_sum. lia.
  - now apply mirror_below.
Qed.

Theorem tighten_holds low high d : ascending d ->
  holds d (low, high) = match tighten (sum d) low high with Some b => holds d b | None => 0 end.
Proof.
  intros Order. destruct (holds_cases d low high) as [[Inside ->]|[Outside ->]].
  - destruct (tighten_keeps low high d Order Inside) as (low' & high' & -> & Kept).
    now destruct (holds_cases d low' high') as [[_ ->]|[]].
  - destruct tighten as [[low' high']|] eqn:Tight; [|easy]. apply tighten_narrows in Tight as [].
    destruct (holds_cases d low' high') as [[[] _]|[_ ->]]; [|easy].
    destruct Outside. split; eauto using below_trans.
Qed.
