(* Ascending dice, and whether a die is in a box. *)
Require Import ZArith List Bool Lia Sorted.
From Counterdice Require Import Dice Boxes ProvedCounter Basics BoxesProof BestCounter Histogram.
Import ListNotations.
Open Scope Z_scope.

(** * Ascending dice *)

Lemma ascending_cons x d : ascending (x :: d) <-> ascending d /\ at_least x d.
Proof.
  unfold at_least. rewrite <- Forall_forall.
  split; [apply StronglySorted_inv|now constructor].
Qed.

Lemma ascending_two x y d : ascending (x :: y :: d) <-> x <= y /\ ascending (y :: d).
Proof.
  rewrite (ascending_cons x). split.
  - intros [Rest Least]. auto with datatypes.
  - intros [Less Rest]. split; [exact Rest|]. apply ascending_cons in Rest as [_ Least].
    intros z [<-|I%Least]; lia.
Qed.

(* The program's test is sound. *)
Lemma ascends_from_sound d : forall x, ascends_from x d = true -> ascending (x :: d).
Proof.
  induction d as [|y d IH]; intros x; [repeat constructor|].
  cbn [ascends_from]. rewrite andb_true_iff, Z.leb_le, ascending_two. intuition auto.
Qed.

(* The program's columns are those of Boxes.v, moved by one. *)
Lemma faces_below_column d v : ascending d -> faces_below v d = column d (v - 1).
Proof.
  induction d as [|x d IH]; [reflexivity|]. intros [Rest Least]%ascending_cons.
  cbn [faces_below]. rewrite column_cons, (IH Rest).
  destruct (Z.ltb_spec x v), (Z.leb_spec x (v - 1)); cbn [Z.b2z]; try lia.
  rewrite (column_under_bound x) by (auto; lia). lia.
Qed.

(** * Comparing face by face *)

Lemma below_cons x y a b :
  face_by_face_below (x :: a) (y :: b) <-> x <= y /\ face_by_face_below a b.
Proof. split; [now inversion 1|now constructor]. Qed.

Lemma below_refl a : face_by_face_below a a.
Proof. induction a; constructor; [lia|easy]. Qed.

Lemma below_trans a b c :
  face_by_face_below a b -> face_by_face_below b c -> face_by_face_below a c.
Proof.
  intros AB. revert c. induction AB as [|x y a b XY _ IH]; inversion 1; constructor; [lia|].
  now apply IH.
Qed.

Lemma below_sum a b : face_by_face_below a b -> sum a <= sum b.
Proof. induction 1; rewrite ?sum_cons; lia. Qed.

Lemma below_at_least L a b : face_by_face_below a b -> at_least L a -> at_least L b.
Proof.
  unfold at_least. rewrite <- !Forall_forall. induction 1; inversion 1; constructor; auto; lia.
Qed.

Definition at_most (M : Z) (d : die) : Prop := forall x, In x d -> x <= M.

Lemma below_at_most M a b : face_by_face_below a b -> at_most M b -> at_most M a.
Proof.
  unfold at_most. rewrite <- !Forall_forall. induction 1; inversion 1; constructor; auto; lia.
Qed.

(** * Boxes *)

Lemma in_box_cons lo hi x low high d :
  in_box (lo :: low) (hi :: high) (x :: d) <-> lo <= x <= hi /\ in_box low high d.
Proof. unfold in_box. rewrite !below_cons. tauto. Qed.

Fixpoint is_in_box (low high d : die) : bool :=
  match low, high, d with
  | lo :: low', hi :: high', x :: d' => (lo <=? x) && (x <=? hi) && is_in_box low' high' d'
  | [], [], [] => true
  | _, _, _ => false
  end.

Lemma is_in_box_spec low : forall high d, is_in_box low high d = true <-> in_box low high d.
Proof.
  induction low as [|lo low IH]; intros [|hi high] [|x d]; cbn [is_in_box];
    try (split; [easy|intros [A B]; now inversion A; inversion B]).
  - repeat constructor.
  - now rewrite in_box_cons, !andb_true_iff, !Z.leb_le, IH.
Qed.

(* 1 if the box holds d, and otherwise 0. *)
Definition holds (d : die) (b : box) : Z := Z.b2z (is_in_box (fst b) (snd b) d).

Lemma holds_cases d low high :
  in_box low high d /\ holds d (low, high) = 1 \/ ~ in_box low high d /\ holds d (low, high) = 0.
Proof. rewrite <- is_in_box_spec. unfold holds. cbn [fst snd]. destruct is_in_box; auto. Qed.
