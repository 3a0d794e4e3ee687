(* With rational faces, lower one face a little and share the amount among all the others.
   That scores at least n - 2 against the die with n faces. *)
Require Import ZArith QArith List Lia Lqa Permutation.
From Counterdice Require Import Dice RealFaces.
Import ListNotations.
Open Scope Q_scope.

(** Scores *)

(* The outcome follows the order of the two faces. *)
Lemma outcome_cases x y :
  (x < y /\ outcome x y = (-1)%Z) \/ (x == y /\ outcome x y = 0%Z) \/ (y < x /\ outcome x y = 1%Z).
Proof. unfold outcome. destruct (Qcompare_spec x y); auto. Qed.

(* This splits into the three outcomes of x against y, and drops those that cannot occur. *)
Ltac compare_faces x y := destruct (outcome_cases x y) as [[? ->]|[[? ->]|[? ->]]]; try lra.

(* Wins minus losses of one face against a die, and of a die against one face. *)
Definition row (x : Q) (b : rational_die) : Z := sum (map (fun y => outcome x y) b).
Definition column (a : rational_die) (y : Q) : Z := sum (map (fun x => outcome x y) a).

(* One more face adds one outcome to a row. *)
Lemma row_cons x y b : row x (y :: b) = (outcome x y + row x b)%Z.
Proof. reflexivity. Qed.

(* It does the same to a column. *)
Lemma column_cons x a y : column (x :: a) y = (outcome x y + column a y)%Z.
Proof. reflexivity. Qed.

(* One more face of the first die adds a row to the score. *)
Lemma score_cons_left x a b : rational_score (x :: a) b = (row x b + rational_score a b)%Z.
Proof. reflexivity. Qed.

(* One more face of the second die adds a column. *)
Lemma score_cons_right a y b : rational_score a (y :: b) = (column a y + rational_score a b)%Z.
Proof.
  induction a as [|x a IH]; [reflexivity|].
  rewrite !score_cons_left, row_cons, column_cons, IH. lia.
Qed.

(* The order of the opponent's faces does not affect the score. *)
Lemma score_reordered a b b' : Permutation b b' -> rational_score a b = rational_score a b'.
Proof. induction 1; rewrite ?score_cons_right; lia. Qed.

(* Nor does the order of the faces affect their sum. *)
Lemma sum_reordered d d' : Permutation d d' -> rational_sum d == rational_sum d'.
Proof. unfold rational_sum. induction 1; cbn [fold_right]; lra. Qed.

(** The move *)

Definition raised (up : Q) (d : rational_die) : rational_die := map (fun y => y + up) d.
Definition size (d : rational_die) : Q := inject_Z (Z.of_nat (length d)).

(* Raising every face raises the sum once for each face. *)
Lemma sum_raised up d : rational_sum (raised up d) == rational_sum d + size d * up.
Proof.
  unfold rational_sum, raised, size. induction d as [|y d IH]; cbn [map fold_right length].
  - change (inject_Z (Z.of_nat 0)) with 0. ring.
  - rewrite IH, Nat2Z.inj_succ, <- Z.add_1_r, inject_Z_plus. change (inject_Z 1) with 1. ring.
Qed.

(* Let x move to a place x' that is still above every face below x, while those faces rise.
   Then for each face y, the pairs (x', y) and (raised y, x) together lose nothing. *)
Lemma mixed_pairs up x x' d : 0 < up -> (forall y, In y d -> y < x -> y < x') ->
  (0 <= row x' d + column (raised up d) x)%Z.
Proof.
  intros Hup. induction d as [|y d IH]; intros Hclose; [reflexivity|].
  change (raised up (y :: d)) with (y + up :: raised up d). rewrite row_cons, column_cons.
  specialize (IH (fun z Hz => Hclose z (in_cons y z d Hz))).
  destruct (Qlt_le_dec y x) as [Hbelow|Habove].
  - apply (Hclose y (in_eq y d)) in Hbelow. compare_faces x' y. compare_faces (y + up) x; lia.
  - compare_faces (y + up) x. compare_faces x' y; lia.
Qed.

(* Against the original, each raised face beats its own copy, and the other pairs lose nothing. *)
Lemma raised_wins up d : 0 < up -> (Z.of_nat (length d) <= rational_score (raised up d) d)%Z.
Proof.
  intros Hup. induction d as [|x d IH]; [reflexivity|].
  change (raised up (x :: d)) with (x + up :: raised up d).
  rewrite score_cons_left, score_cons_right, row_cons. cbn [length].
  assert (Hmixed : (0 <= row (x + up) d + column (raised up d) x)%Z).
  { apply mixed_pairs; [exact Hup|]. intros. lra. }
  compare_faces (x + up) x. lia.
Qed.

(* Since there are finitely many faces, x can drop a little without reaching any lower one. *)
Lemma room_below L x d : L < x ->
  exists x', L <= x' /\ x' < x /\ forall y, In y d -> y < x -> y < x'.
Proof.
  intros Hx. induction d as [|z d (x' & Hbound & Hlower & Hclose)].
  - exists L. repeat split; [lra|lra|easy].
  - destruct (Qlt_le_dec z x) as [Hz|Hz]; [destruct (Qlt_le_dec z x') as [Hz'|Hz']|].
    + exists x'. repeat split; try assumption. intros y [<-|Hy]; auto.
    + exists ((1 # 2) * (z + x)). repeat split; try lra.
      intros y [<-|Hy] Hbelow; [lra|]. specialize (Hclose y Hy Hbelow). lra.
    + exists x'. repeat split; try assumption. intros y [<-|Hy] Hbelow; [lra|auto].
Qed.

(* The lowered face loses to its own copy, but the two or more raised faces beat theirs. *)
Lemma beatable_of_high_face L d x : (3 <= length d)%nat -> no_face_below L d ->
  In x d -> L < x -> beatable L d.
Proof.
  intros Hlength Hbound Hin Hx.
  assert (exists rest, Permutation d (x :: rest)) as [rest Hrest].
  { destruct (in_split x d Hin) as (a & b & ->).
    exists (a ++ b). symmetry. apply Permutation_middle. }
  pose proof (Permutation_length Hrest) as Hfaces. cbn [length] in Hfaces.
  destruct (room_below L x rest Hx) as (x' & Hx'_bound & Hlower & Hclose).
  assert (Hsize : 0 < size rest) by (unfold size, Qlt; cbn; lia).
  set (up := (x - x') / size rest).
  assert (Hup : 0 < up) by (apply Qlt_shift_div_l; lra).
  assert (Hshared : size rest * up == x - x') by (apply Qmult_div_r; lra).
  exists (x' :: raised up rest). repeat split.
  - unfold raised. cbn [length]. now rewrite map_length.
  - rewrite (sum_reordered _ _ Hrest).
    change (x' + rational_sum (raised up rest) == x + rational_sum rest).
    rewrite sum_raised, Hshared. ring.
  - intros z [<-|Hz]; [exact Hx'_bound|]. apply in_map_iff in Hz. destruct Hz as (y & <- & Hy).
    assert (L <= y) by (apply Hbound; rewrite Hrest; now right). lra.
  - rewrite (score_reordered _ _ _ Hrest), score_cons_left, score_cons_right, row_cons.
    pose proof (mixed_pairs up x x' rest Hup Hclose). pose proof (raised_wins up rest Hup).
    compare_faces x' x. lia.
Qed.

(** The die whose faces are all L *)

(* A die either has every face at L or has one above L. *)
Lemma flat_or_high_face L d : no_face_below L d -> all_faces_are L d \/ exists x, In x d /\ L < x.
Proof.
  induction d as [|y d IH]; intros Hbound; [now left|].
  destruct IH as [Hflat|(x & Hin & Hx)].
  - intros x Hx. apply Hbound. now right.
  - destruct (Qlt_le_dec L y) as [Hy|Hy].
    + right. exists y. auto with datatypes.
    + left. intros x [<-|Hx]; [|auto]. apply Qle_antisym; auto with datatypes.
  - right. exists x. auto with datatypes.
Qed.

(* Among dice with as many faces, the flat die has the least sum, and no other die has it. *)
Lemma flat_has_least_sum L e : forall d, length e = length d ->
  all_faces_are L d -> no_face_below L e ->
  rational_sum d <= rational_sum e /\ (rational_sum e <= rational_sum d -> all_faces_are L e).
Proof.
  induction e as [|x e IH]; intros [|y d] Hlength Hflat Hbound; try discriminate.
  - split; [lra|easy].
  - destruct (IH d) as [Hleast Honly]; [now injection Hlength| | |].
    + intros z Hz. apply Hflat. now right.
    + intros z Hz. apply Hbound. now right.
    + pose proof (Hflat y (in_eq y d)). pose proof (Hbound x (in_eq x e)).
      unfold rational_sum in *. cbn [fold_right]. split; [lra|].
      intros Hsum z [<-|Hz]; [lra|]. apply Honly; [lra|exact Hz].
Qed.

(* Two flat dice tie in every pair of faces. *)
Lemma flat_dice_tie L e d : all_faces_are L e -> all_faces_are L d -> rational_score e d = 0%Z.
Proof.
  intros He Hd. induction e as [|x e IH]; [reflexivity|].
  rewrite score_cons_left, IH by (intros z Hz; apply He; now right).
  pose proof (He x (in_eq x e)) as Hx. clear IH He.
  induction d as [|y d IH]; [reflexivity|].
  pose proof (Hd y (in_eq y d)) as Hy. rewrite row_cons. compare_faces x y.
  apply IH. intros z Hz. apply Hd. now right.
Qed.

Theorem real_faces_holds : real_faces.
Proof.
  intros L d Hlength Hbound. split.
  - intros (e & Hfaces & Hsum & He & Hwins) Hflat.
    assert (He_flat : all_faces_are L e) by (apply (flat_has_least_sum L e d); auto; lra).
    rewrite (flat_dice_tie L e d He_flat Hflat) in Hwins. lia.
  - intros Hnot_flat. destruct (flat_or_high_face L d Hbound) as [Hflat|(x & Hin & Hx)].
    + contradiction.
    + now apply (beatable_of_high_face L d x).
Qed.

Print Assumptions real_faces_holds.
