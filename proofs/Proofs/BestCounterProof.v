(* What find_counter gives is a best counter. *)
Require Import ZArith List Bool Lia.
From Counterdice Require Import Dice Boxes ProvedCounter Basics RangeSums BoxesProof Ascending.
From Counterdice Require Import Knapsack KnapsackProof BestCounter.
Import ListNotations.
Open Scope Z_scope.

(** * No face is better than the items *)

(* Some item has a face of at most v, and a value of at least w. *)
Definition has_item (items : list item) (v w : Z) : Prop :=
  Exists (fun x => face x <= v /\ w <= value x) items.

Lemma has_item_weaken items v w less : has_item items v w -> less <= w -> has_item items v less.
Proof. intros Has Less. revert Has. apply Exists_impl. lia. Qed.

Lemma has_item_between x next above reach rest v :
  x < v < next -> has_item (items_between x next above reach rest) v above.
Proof.
  intros Between. unfold items_between. destruct (Z.leb_spec next (x + 1)); [lia|].
  destruct (reach <=? x); left; cbn [face value]; lia.
Qed.

Lemma has_item_later x next above reach rest v w :
  has_item rest v w -> has_item (items_between x next above reach rest) v w.
Proof.
  unfold items_between, has_item.
  destruct (next <=? x + 1), (reach <=? x), (reach + 1 <? next); auto.
Qed.

(* Twice the wins of the face v against d, and its ties. *)
Definition points (d : die) (v : Z) : Z := worth d v + Z.of_nat (length d).

Lemma points_cons x d v : points (x :: d) v = Z.sgn (v - x) + 1 + points d v.
Proof. unfold points, worth. rewrite total_cons. cbn [length]. lia. Qed.

Lemma points_below x d v : ascending (x :: d) -> v < x -> points (x :: d) v = 0.
Proof.
  intros [_ Least]%ascending_cons Below. rewrite points_cons. unfold points.
  rewrite worth_by_columns, !(column_under_bound x) by (auto; lia). lia.
Qed.

(* For each face v from x on, an item is no higher and is worth as much. *)
Lemma items_from_cover M point v low : forall high x at_x above reach,
  length low = length high -> ascending (x :: low) -> x <= v <= M ->
  has_item (items_from M point x at_x above reach low high) v
           ((if v =? x then at_x else above) + point * points low v).
Proof.
  induction low as [|lo low IH]; intros [|hi high] x at_x above reach Length Order V;
    try discriminate; cbn [items_from].
  - change (points [] v) with 0. rewrite Z.mul_0_r, Z.add_0_r. destruct (Z.eqb_spec v x).
    + left. cbn [face value]. destruct (reach <=? x); lia.
    + right. apply has_item_between. lia.
  - injection Length as Length. apply ascending_two in Order as [Next Order].
    destruct (Z.eqb_spec lo x) as [->|Higher]; [|destruct (Z_lt_le_dec v lo)].
    + (* One more face x. *)
      eapply has_item_weaken; [now apply IH|]. rewrite points_cons.
      destruct (Z.eqb_spec v x); [rewrite Z.sgn_null|rewrite Z.sgn_pos]; lia.
    + (* The other faces are above v. *)
      rewrite points_below, Z.mul_0_r, Z.add_0_r by easy. destruct (Z.eqb_spec v x).
      * left. cbn [face value]. destruct (reach <=? x); lia.
      * right. apply has_item_between. lia.
    + right. apply has_item_later. eapply has_item_weaken; [now apply IH|]. rewrite points_cons.
      destruct (Z.eqb_spec v x); [lia|].
      destruct (Z.eqb_spec v lo); [rewrite Z.sgn_null|rewrite Z.sgn_pos];
        destruct (reach <? lo); lia.
Qed.

(* So each face of an opponent can give way to an item. *)
Lemma replace_by_items items h e : (forall v, In v e -> has_item items v (h v)) ->
  exists chosen, incl chosen items /\ length chosen = length e
                 /\ sum (map face chosen) <= sum e /\ total h e <= sum (map value chosen).
Proof.
  induction e as [|v e IH]; intros Has; [now exists []|].
  destruct IH as (chosen & Items & IH); [auto with datatypes|].
  destruct (proj1 (Exists_exists _ _) (Has v (in_eq _ _))) as (x & X & Better).
  exists (x :: chosen). split; [now apply incl_cons|].
  cbn [map length]. rewrite total_cons, !sum_cons. lia.
Qed.

(** * The counter as a die *)

Definition faces_of (c : counter) : die :=
  flat_map (fun '(v, times) => repeat v (Z.to_nat times)) c.

Lemma in_faces_of v c : In v (faces_of c) -> In v (map fst c).
Proof.
  intros ([w times] & Member & ->%repeat_spec)%in_flat_map. exact (in_map fst _ _ Member).
Qed.

Lemma total_faces_of h c : (forall x, In x c -> 0 <= snd x) -> total h (faces_of c) = weigh h c.
Proof.
  induction c as [|[v times] c IH]; intros Times; [reflexivity|].
  cbn [faces_of flat_map weigh]. rewrite total_app, <- IH by auto with datatypes. f_equal.
  rewrite (total_ext h (fun _ => h v)) by now intros x ->%repeat_spec.
  rewrite total_constant, repeat_length, Z2Nat.id; [reflexivity|exact (Times _ (in_eq _ _))].
Qed.

(* The knapsack bounds the score of every opponent, and the tests show that c reaches the bound. *)
Theorem find_counter_best n S L M low high a c :
  ascending (L :: low) -> length low = n -> length high = n ->
  find_counter n S L M low high = Some (a, c) ->
  best_counter n S L (Some M) low (faces_of c) /\ score (faces_of c) low = a.
Proof.
  intros Order Low High. unfold find_counter. set (point := _ + 1).
  set (items := items_from _ _ _ _ _ _ _ _).
  destruct best_choice as [[bound faces]|] eqn:Choice; [|easy].
  destruct (_ && _) eqn:Tests; [|easy]. intros [= A C]. rewrite C, A in *.
  rewrite !andb_true_iff, forallb_forall in Tests. destruct Tests as [[[Each Faces] Sum] Reached].
  assert (Total : forall h, total h (faces_of c) = weigh h c).
  { intros h. apply total_faces_of. intros [v times] X%Each. cbn [snd]. lia. }
  assert (Score : score (faces_of c) low = a).
  { rewrite <- A, <- Total. apply total_ext. intros v _. apply ascending_cons in Order as [Order _].
    rewrite !faces_below_column, Z.add_simpl_r, <- Low by easy. apply worth_by_columns. }
  rewrite <- Total in Faces, Sum. rewrite total_constant in Faces. rewrite total_id in Sum.
  split; [|exact Score]. split; [split|split]; try lia.
  - intros v ([w times] & <- & X%Each)%in_faces_of%in_map_iff. cbn. lia.
  - intros e [Length Bounds] Paid.
    destruct (replace_by_items items (fun v => point * worth low v) e)
      as (chosen & Items & Size & Cheaper & Better).
    { intros v V%Bounds. eapply has_item_weaken; [apply items_from_cover; auto; lia|].
      unfold points. rewrite Low. destruct (v =? L); lia. }
    apply (best_choice_bounds _ _ _ _ _ chosen) in Choice; auto; try lia.
    rewrite total_scale, <- score_total in Better. assert (0 < point) by lia. nia.
Qed.
