(* The proof of counting by boxes.

   A score rises with the faces of the first die and falls with those of the second. So no die
   scores more against d than against low, which gives the bound. A face's worth depends only on
   the two columns it reads, so the counter scores the same against d as against low. Raising its
   faces until their sum is S loses nothing, and gives a die of the collective that reaches the
   bound. *)
Require Import ZArith List Lia.
From Counterdice Require Import Dice Boxes Basics.
Import ListNotations.
Open Scope Z_scope.

(** * Comparing dice face by face *)

(* Dice that compare face by face have equally many faces. *)
Lemma below_length a b : face_by_face_below a b -> length a = length b.
Proof. induction 1; cbn [length]; congruence. Qed.

(* Raising faces does not lower the total of a function that never falls. *)
Lemma below_total h a b :
  (forall x y, x <= y -> h x <= h y) -> face_by_face_below a b -> total h a <= total h b.
Proof.
  intros Rises. induction 1 as [|x y a b Hxy _ IH]; [reflexivity|].
  rewrite !total_cons. specialize (Rises x y Hxy). lia.
Qed.

(* Raising a die's faces does not lower its score, because a higher face is worth no less. *)
Lemma raising_helps a b d : face_by_face_below a b -> score a d <= score b d.
Proof.
  rewrite !score_total. apply below_total.
  intros x y Hxy. apply total_le. lia.
Qed.

(* By antisymmetry, raising a die's faces never helps an opponent. *)
Lemma raising_hurts_opponent e a b : face_by_face_below a b -> score e b <= score e a.
Proof.
  intros Below. pose proof (raising_helps a b e Below).
  rewrite !(score_antisymmetric e). lia.
Qed.

(** * Columns *)

(* A new face adds one to every column from its own value on. *)
Lemma column_cons x d v : column (x :: d) v = Z.b2z (x <=? v) + column d v.
Proof. unfold column. cbn [filter]. destruct (x <=? v); cbn [length Z.b2z]; lia. Qed.

(* A column below the lower bound is empty. *)
Lemma column_under_bound L d v : at_least L d -> v < L -> column d v = 0.
Proof.
  intros D Hv. induction d as [|x d IH]; [reflexivity|].
  pose proof (D x (in_eq _ _)).
  rewrite column_cons, IH by (intros y I; auto with datatypes).
  destruct (Z.leb_spec x v); cbn [Z.b2z]; lia.
Qed.

(* Raising faces can only take them out of a column. *)
Lemma below_column a b v : face_by_face_below a b -> column b v <= column a v.
Proof.
  induction 1 as [|x y a b Hxy _ IH]; [reflexivity|].
  rewrite !column_cons. destruct (Z.leb_spec x v), (Z.leb_spec y v); cbn [Z.b2z]; lia.
Qed.

(* A face v beats the faces in column v - 1, and loses to those outside column v. *)
Lemma worth_by_columns d v : worth d v = column d (v - 1) + column d v - Z.of_nat (length d).
Proof.
  unfold worth. induction d as [|x d IH]; [reflexivity|].
  rewrite total_cons, IH, !column_cons. cbn [length].
  destruct (Z.leb_spec x (v - 1)), (Z.leb_spec x v); cbn [Z.b2z]; lia.
Qed.

(* So c cannot tell apart two dice that agree in the columns it reads. *)
Lemma score_by_columns L c a b :
  at_least L a -> at_least L b -> length a = length b ->
  (forall v, reads L c v -> column a v = column b v) -> score c a = score c b.
Proof.
  intros A B Length Agree.
  assert (Same : forall v, In v c \/ In (v + 1) c -> column a v = column b v).
  { intros v I. destruct (Z_lt_le_dec v L).
    - now rewrite !(column_under_bound L).
    - now apply Agree. }
  rewrite !score_total. apply total_ext. intros x I.
  rewrite !worth_by_columns, Length, !Same; [reflexivity|now left|].
  right. now rewrite Z.sub_add.
Qed.

(** * Raising a counter to the sum of the collective *)

(* Let c and d be within the bounds. Then c can be raised, within the bounds, to any sum up to
   that of d. The first face rises as far as is needed, but not past the first face of d. The
   others make up what is still missing. *)
Lemma raise_towards L cap c : forall d T,
  length c = length d ->
  (forall x, In x c -> in_bounds L cap x) ->
  (forall x, In x d -> in_bounds L cap x) ->
  sum c <= T <= Z.max (sum c) (sum d) ->
  exists e, face_by_face_below c e /\ (forall x, In x e -> in_bounds L cap x) /\ sum e = T.
Proof.
  induction c as [|x c IH]; intros [|y d] T Length C D Between; try discriminate.
  - exists []. split; [constructor|]. split; [easy|]. cbn in *. lia.
  - rewrite !sum_cons in Between.
    set (raised := Z.min (Z.max x y) (T - sum c)).
    destruct (IH d (T - raised)) as (e & Below & Bounds & Sum); auto with datatypes; [lia|].
    exists (raised :: e). split; [|split].
    + constructor; [lia|exact Below].
    + intros z [<-|I]; [|now apply Bounds].
      pose proof (C x (in_eq _ _)). pose proof (D y (in_eq _ _)).
      unfold in_bounds in *. destruct cap; lia.
    + rewrite sum_cons. lia.
Qed.

(* So a die with a sum of at most S lies below a die of the collective, unless that is empty. *)
Lemma raise_into_collective n S L cap c d :
  well_formed n L cap c -> sum c <= S -> in_collective n S L cap d ->
  exists e, face_by_face_below c e /\ in_collective n S L cap e.
Proof.
  intros [LengthC C] SumC [[LengthD D] SumD].
  destruct (raise_towards L cap c d S) as (e & Below & Bounds & Sum); auto; try lia.
  pose proof (below_length c e Below).
  exists e. repeat split; auto. lia.
Qed.

(** * The theorem *)

(* An opponent scores no more against d than against low, where it does not outscore c. *)
Lemma box_bound n S L cap low c d :
  best_counter n S L cap low c -> face_by_face_below low d ->
  advantage_at_most n S L cap d (score c low).
Proof.
  intros (_ & _ & Best) Below e [Formed Sum].
  transitivity (score e low).
  - now apply raising_hurts_opponent.
  - apply Best; [exact Formed|lia].
Qed.

(* The raised counter scores at least what c does against d, and by the bound no more. *)
Lemma box_bound_reached n S L cap low c d :
  at_least L low -> best_counter n S L cap low c ->
  in_collective n S L cap d -> face_by_face_below low d ->
  (forall v, reads L c v -> column d v = column low v) ->
  exists e, in_collective n S L cap e /\ score e d = score c low.
Proof.
  intros Low Best Member Below Agree.
  assert (D : at_least L d).
  { destruct Member as [[_ Bounds] _]. intros x I%Bounds.
    unfold in_bounds in I. destruct cap; lia. }
  assert (Same : score c d = score c low).
  { apply (score_by_columns L); auto. symmetry. now apply below_length. }
  pose proof (box_bound n S L cap low c d Best Below) as Bound.
  destruct Best as (Formed & Sum & _).
  destruct (raise_into_collective n S L cap c d Formed Sum Member) as (e & Raised & MemberE).
  exists e. split; [exact MemberE|].
  pose proof (raising_helps c e d Raised). specialize (Bound e MemberE). lia.
Qed.

(* The three parts are the bound, that it is reached, and the order of the columns. *)
Theorem counting_by_boxes_holds : counting_by_boxes.
Proof.
  intros n S L cap low high c d Low Best Member [AboveLow BelowHigh].
  pose proof (box_bound n S L cap low c d Best AboveLow) as Bound.
  split; [exact Bound|]. split.
  - intros Agree. split; [exact Bound|]. now apply box_bound_reached.
  - (* Each column of d lies between those of high and low. *)
    intros v Fixed.
    pose proof (below_column low d v AboveLow). pose proof (below_column d high v BelowHigh). lia.
Qed.

Print Assumptions counting_by_boxes_holds.
