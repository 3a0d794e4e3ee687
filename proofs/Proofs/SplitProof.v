(* Splitting is a partition, and the settled dice agree with low in all that the counter reads. *)
Require Import ZArith List Bool Lia.
From Counterdice Require Import Dice Boxes ProvedCounter Basics BoxesProof Ascending.
From Counterdice Require Import BestCounter BestCounterProof Split.
Import ListNotations.
Open Scope Z_scope.

(** * No column is forgotten *)

Lemma in_add_face w v times c : w = v \/ In w (map fst c) -> In w (map fst (add_face v times c)).
Proof.
  induction c as [|[x more] c IH]; cbn [add_face]; [|destruct (Z.eqb_spec v x)];
    cbn [map fst In]; intuition congruence.
Qed.

Lemma in_insert_column w v rank ranked :
  w = v \/ In w (map fst ranked) -> In w (map fst (insert_column v rank ranked)).
Proof.
  induction ranked as [|[x other] ranked IH]; cbn [insert_column]; [|destruct (_ <? _)];
    cbn [map fst In]; intuition congruence.
Qed.

Lemma in_columns_read low c v : In v (map fst c) ->
  In v (map fst (columns_read low c)) /\ (In v low -> In (v + 1) (map fst (columns_read low c))).
Proof.
  induction c as [|[x times] c IH]; [easy|]. cbn [columns_read fold_right].
  intros [X|[Own Next]%IH].
  - cbn in X. subst x. split; [auto using in_add_face|]. intros Face.
    rewrite (proj2 (existsb_exists _ _)) by (exists v; split; [easy|lia]). auto using in_add_face.
  - split; auto 6 using in_add_face.
Qed.

Lemma in_columns_in_order n low high c v :
  In v (map fst (columns_read low c)) -> In v (columns_in_order n low high c).
Proof.
  unfold columns_in_order. induction (columns_read low c) as [|[x readers] rest IH]; [easy|].
  intros [X|X]; apply in_insert_column; auto.
Qed.

Lemma column_without_face d v : ~ In v d -> column d v = column d (v - 1).
Proof.
  induction d as [|x d IH]; [reflexivity|]. intros [Other Rest]%not_in_cons.
  rewrite !column_cons, (IH Rest). destruct (Z.leb_spec x v), (Z.leb_spec x (v - 1)); lia.
Qed.

Lemma column_rises d v : column d (v - 1) <= column d v.
Proof.
  induction d as [|x d IH]; [reflexivity|]. rewrite !column_cons.
  destruct (Z.leb_spec x v), (Z.leb_spec x (v - 1)); cbn [Z.b2z]; lia.
Qed.

(* A column that was left out is the same as the one before it, in low and so in d. *)
Theorem columns_suffice n L low high c d :
  ascending low -> ascending d -> face_by_face_below low d ->
  (forall v, In v (columns_in_order n low high c) -> faces_below v d = faces_below v low) ->
  forall v, reads L (faces_of c) v -> column d v = column low v.
Proof.
  intros Low D Below Agree v [_ Read].
  assert (Same : forall w, In w (map fst (columns_read low c)) ->
                 column d (w - 1) = column low (w - 1)).
  { intros w W. rewrite <- !faces_below_column by easy. now apply Agree, in_columns_in_order. }
  destruct Read as [Face|Face]; apply in_faces_of, (in_columns_read low) in Face as [Own%Same Next].
  - destruct (in_dec Z.eq_dec v low) as [Has%Next%Same|Lacks%column_without_face].
    + now rewrite Z.add_simpl_r in Has.
    + pose proof (column_rises d v). pose proof (below_column low d v Below). lia.
  - now rewrite Z.add_simpl_r in Own.
Qed.

(** * One column *)

Lemma keep_below_lowers v low : forall high, face_by_face_below (keep_below v low high) high.
Proof.
  induction low as [|lo low IH]; intros [|hi high]; try apply below_refl.
  cbn [keep_below]. destruct (lo <? v); [|apply below_refl]. constructor; [lia|apply IH].
Qed.

Lemma keep_below_agrees v low d : face_by_face_below low d -> forall high,
  face_by_face_below d (keep_below v low high) -> faces_below v d = faces_below v low.
Proof.
  induction 1 as [|lo x low d X _ IH]; intros [|hi high]; try easy.
  cbn [keep_below faces_below]. destruct (Z.ltb_spec lo v), (Z.ltb_spec x v); try lia;
    intros [Hi Rest]%below_cons; [now rewrite (IH high)|lia].
Qed.

(* If the last face of low below v cannot reach v, then no earlier one can. *)
Lemma cannot_raise v low d :
  face_by_face_below low d -> ascending low -> ascending d -> forall high,
  face_by_face_below d high -> raise v low high = None -> faces_below v d = faces_below v low.
Proof.
  induction 1 as [|lo x low d X Rest IH]; intros Low D [|hi high] High; try easy.
  apply below_cons in High as [Hi High].
  apply ascending_cons in Low as [Low AboveLo], D as [D AboveX]. specialize (IH Low D high High).
  cbn [raise faces_below]. destruct (Z.ltb_spec (hd v low) v) as [Next|Next].
  - destruct (raise v low high); [easy|]. intros _. specialize (IH eq_refl). rewrite IH.
    destruct Rest as [|next y low d _ _]; cbn [hd faces_below] in *; [lia|].
    pose proof (AboveX y (in_eq _ _)). assert (0 <= faces_below v low).
    { clear. induction low; cbn [faces_below]; [|destruct (_ <? _)]; lia. }
    destruct (Z.ltb_spec y v), (Z.ltb_spec next v), (Z.ltb_spec x v), (Z.ltb_spec lo v); lia.
  - assert (Later : faces_below v d = faces_below v low).
    { destruct Rest as [|next y low d Y _]; cbn [hd faces_below] in *; [easy|].
      destruct (Z.ltb_spec y v), (Z.ltb_spec next v); lia. }
    destruct (Z.ltb_spec lo v), (Z.leb_spec v hi), (Z.ltb_spec x v); easy || lia.
Qed.

Lemma raise_raises v low : forall high raised,
  raise v low high = Some raised -> face_by_face_below low raised.
Proof.
  induction low as [|lo low IH]; intros [|hi high] raised; try easy. cbn [raise].
  destruct (hd v low <? v).
  - destruct (raise v low high) eqn:Later; [|easy]. intros [= <-].
    constructor; [lia|eapply IH, Later].
  - destruct (Z.ltb_spec lo v), (v <=? hi); try easy. intros [= <-].
    constructor; [lia|apply below_refl].
Qed.

Lemma holds_cons x d lo low hi high :
  holds (x :: d) (lo :: low, hi :: high)
  = if (lo <=? x) && (x <=? hi) then holds d (low, high) else 0.
Proof. unfold holds. cbn [fst snd is_in_box]. now destruct ((lo <=? x) && (x <=? hi)). Qed.

(* The last face of low below v is either kept below v, and all before it too, or it is raised. *)
Lemma raise_splits v low : ascending low -> forall high raised d, ascending d ->
  raise v low high = Some raised ->
  holds d (low, high) = holds d (low, keep_below v low high) + holds d (raised, high).
Proof.
  induction low as [|lo low IH]; intros Low [|hi high] raised d D; try easy.
  apply ascending_cons in Low as [Low AboveLo]. cbn [raise keep_below].
  destruct (Z.ltb_spec (hd v low) v) as [Next|Next].
  - destruct (raise v low high) as [rest|] eqn:Later; [|easy]. intros [= <-].
    assert (lo < v).
    { destruct low as [|y low]; [|specialize (AboveLo y (in_eq _ _))]; cbn in *; lia. }
    rewrite (proj2 (Z.ltb_lt lo v)) by easy. destruct d as [|x d]; [reflexivity|].
    apply ascending_cons in D as [D AboveX]. specialize (IH Low high rest d D Later).
    rewrite !holds_cons.
    assert (Kept : x < v \/ holds d (low, keep_below v low high) = 0).
    { destruct (holds_cases d low (keep_below v low high)) as [[[_ Inside] _]|[]]; [left|now right].
      destruct low as [|next low], high as [|top high]; try easy. cbn [hd keep_below] in *.
      rewrite (proj2 (Z.ltb_lt next v)) in Inside by easy. inversion Inside as [|y]; subst.
      specialize (AboveX y (in_eq _ _)). lia. }
    destruct (lo <=? x), (Z.leb_spec x hi), (Z.leb_spec x (Z.min hi (v - 1)));
      cbn [andb]; unfold die in *; lia.
  - destruct (Z.ltb_spec lo v), (v <=? hi); try easy. intros [= <-].
    replace (keep_below v low high) with high.
    2: { destruct low, high; try easy. cbn [hd keep_below] in *.
         now rewrite (proj2 (Z.ltb_ge _ _)). }
    destruct d as [|x d]; [reflexivity|]. rewrite !holds_cons.
    destruct (Z.leb_spec lo x), (Z.leb_spec v x), (Z.leb_spec x hi),
      (Z.leb_spec x (Z.min hi (v - 1))); cbn [andb]; unfold die in *; lia.
Qed.

(** * All columns *)

Lemma split_box_narrows low columns : forall high,
  let (settled, boxes) := split_box columns low high in
  face_by_face_below settled high /\ Forall (fun b => face_by_face_below low (fst b)) boxes.
Proof.
  induction columns as [|v columns IH]; intros high; cbn [split_box]; [auto using below_refl|].
  destruct raise eqn:Raise; [|apply IH]. specialize (IH (keep_below v low high)).
  destruct split_box, IH. eauto using below_trans, keep_below_lowers, raise_raises.
Qed.

Theorem split_box_partitions low d columns : ascending low -> ascending d -> forall high,
  let (settled, boxes) := split_box columns low high in
  holds d (low, high) = holds d (low, settled) + sum (map (holds d) boxes).
Proof.
  intros Low D. induction columns as [|v columns IH]; intros high; cbn [split_box].
  { symmetry. apply Z.add_0_r. }
  destruct raise as [raised|] eqn:Raise; [|apply IH]. specialize (IH (keep_below v low high)).
  destruct split_box. cbn [map].
  rewrite sum_cons, (raise_splits v low Low high raised d D Raise). lia.
Qed.

Theorem settled_dice_agree low d columns : ascending low -> ascending d -> forall high,
  in_box low (fst (split_box columns low high)) d ->
  forall v, In v columns -> faces_below v d = faces_below v low.
Proof.
  intros Low D. induction columns as [|v columns IH]; intros high; [easy|]. cbn [split_box].
  destruct raise eqn:Raise.
  - specialize (IH (keep_below v low high)).
    pose proof (split_box_narrows low columns (keep_below v low high)) as Narrows.
    destruct split_box, Narrows. intros Inside w [<-|Later]; [|now apply IH].
    destruct Inside. eauto using keep_below_agrees, below_trans.
  - specialize (IH high). pose proof (split_box_narrows low columns high) as Narrows.
    destruct split_box, Narrows. intros Inside w [<-|Later]; [|now apply IH].
    destruct Inside. eauto using cannot_raise, below_trans.
Qed.
