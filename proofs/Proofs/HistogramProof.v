(* The proof that the count by boxes is right.

   For any function g, take the total of g over the advantages of a box's dice. Settling the box
   keeps that total: it is that of the rows, plus those of the new boxes. In the end only rows are
   left, and a function that is 1 at one advantage reads off its row. *)
Require Import ZArith List Bool Lia Permutation.
From Counterdice Require Import Dice Boxes ProvedCounter Basics BoxesProof Ascending.
From Counterdice Require Import BestCounter Split Tighten BoxSize Histogram.
From Counterdice Require Import BestCounterProof SplitProof TightenProof BoxSizeProof TableProof.
From Counterdice Require Unbeatable.
Import ListNotations.
Open Scope Z_scope.

(** * Sums over dice *)

Lemma sum_map_ext {A} (g h : A -> Z) l :
  (forall x, In x l -> g x = h x) -> sum (map g l) = sum (map h l).
Proof. intros Same. f_equal. now apply map_ext_in. Qed.

Lemma sum_map_add {A} (g h : A -> Z) l :
  sum (map (fun x => g x + h x) l) = sum (map g l) + sum (map h l).
Proof. induction l; cbn [map]; rewrite ?sum_cons; [reflexivity|lia]. Qed.

Lemma sum_map_test {A} (test : A -> bool) c l :
  sum (map (fun x => Z.b2z (test x) * c) l) = Z.of_nat (length (filter test l)) * c.
Proof.
  induction l as [|x l IH]; [reflexivity|]. cbn [map filter]. rewrite sum_cons, IH.
  destruct (test x); cbn [length Z.b2z]; lia.
Qed.

Section Collective.
  Variables (n : nat) (S L M : Z) (widest : nat).
  Hypothesis Widest : M - L < Z.of_nat widest.

  (** * The dice of the collective, and their advantages *)

  Definition whole : box := (repeat L n, repeat M n).
  Definition all_dice : list die := with_sum S (dice_from L (fst whole) (snd whole)).

  Lemma in_whole d : in_box (fst whole) (snd whole) d <-> well_formed n L (Some M) d.
  Proof.
    unfold whole, well_formed. cbn [fst snd in_bounds]. rewrite <- Forall_forall. clear.
    revert d. induction n as [|k IH]; intros [|x d]; cbn [repeat length].
    2, 3: now rewrite <- is_in_box_spec.
    - repeat constructor.
    - rewrite in_box_cons, IH, Forall_cons_iff. intuition congruence.
  Qed.

  Lemma in_all_dice d : In d all_dice <-> ascending d /\ in_collective n S L (Some M) d.
  Proof.
    unfold all_dice, with_sum, in_collective.
    rewrite filter_In, in_dice_from, in_whole, ascending_cons, Z.eqb_eq.
    assert (well_formed n L (Some M) d -> at_least L d).
    { intros [_ Bounds] x X. now apply Bounds. }
    tauto.
  Qed.

  Lemma all_dice_distinct : NoDup all_dice.
  Proof. apply NoDup_filter, dice_from_distinct. Qed.

  (* The greatest score of any opponent. The die itself scores 0. *)
  Definition advantage (d : die) : Z :=
    highest 0 (map (fun e => score e d) (Unbeatable.dice n L M S)).

  Lemma advantage_spec d a :
    in_collective n S L (Some M) d -> advantage_is n S L (Some M) d a <-> advantage d = a.
  Proof.
    intros Member. assert (Is : advantage_is n S L (Some M) d (advantage d)); [split|].
    - intros e [[Length Bounds] Sum].
      destruct (Unbeatable.dice_complete n L M e Length Bounds) as (sorted & Order & Listed).
      rewrite score_total, (total_perm _ _ _ Order), <- score_total. rewrite Sum in Listed.
      now apply highest_ge, (in_map (fun e => score e d)).
    - unfold advantage. edestruct highest_is_bound_or_face as [->|(e & <- & E)%in_map_iff].
      + exists d. split; [exact Member|apply self_score].
      + exists e. apply Unbeatable.dice_sound in E as (Length & Sum & Bounds). easy.
    - split; [|now intros <-]. destruct Is as (Most & e & E & Score).
      intros (Bound & f & F%Most & Other). apply Bound in E. lia.
  Qed.

  (** * Totals over boxes *)

  (* The total of g over the advantages of the dice in these boxes. *)
  Definition tally (g : Z -> Z) (boxes : list box) : Z :=
    sum (map (fun d => sum (map (holds d) boxes) * g (advantage d)) all_dice).

  Lemma tally_nil g : tally g [] = 0.
  Proof. unfold tally. now induction all_dice. Qed.

  Lemma tally_app g a b : tally g (a ++ b) = tally g a + tally g b.
  Proof.
    unfold tally. rewrite <- sum_map_add. apply sum_map_ext. intros d _.
    rewrite map_app, <- !total_id, total_app. lia.
  Qed.

  Lemma tally_cons g b boxes : tally g (b :: boxes) = tally g [b] + tally g boxes.
  Proof. exact (tally_app g [b] boxes). Qed.

  Lemma tally_same g a b :
    (forall d, ascending d -> sum d = S -> sum (map (holds d) a) = sum (map (holds d) b)) ->
    tally g a = tally g b.
  Proof.
    intros Same. apply sum_map_ext. intros d (Order & _ & Sum)%in_all_dice. now rewrite Same.
  Qed.

  (* A box whose dice all have one advantage. *)
  Lemma tally_settled g low high a : length low = n -> ascending (L :: low) -> at_most M high ->
    (forall d, In d all_dice -> in_box low high d -> advantage d = a) ->
    tally g [(low, high)] = box_size widest S low high * g a.
  Proof.
    intros Length Order High Same. unfold tally.
    rewrite (sum_map_ext _ (fun d => Z.b2z (is_in_box low high d) * g a)).
    2: { intros d D. cbn. rewrite Z.add_0_r. unfold holds. cbn [fst snd].
         destruct is_in_box eqn:Inside; [|reflexivity].
         apply is_in_box_spec in Inside. now rewrite Same. }
    rewrite sum_map_test, (box_size_counts widest S L M) by easy. do 2 f_equal.
    apply Permutation_length, NoDup_Permutation;
      [apply NoDup_filter, all_dice_distinct|apply NoDup_filter, dice_from_distinct|].
    intros d. unfold with_sum.
    rewrite !filter_In, in_all_dice, in_dice_from, is_in_box_spec, ascending_cons, Z.eqb_eq.
    assert (Within : in_box low high d -> at_least L d /\ well_formed n L (Some M) d).
    { intros [Above Below]. apply ascending_cons in Order as [_ Low].
      pose proof (below_at_least L _ _ Above Low). pose proof (below_at_most M _ _ Below High).
      apply below_length in Above. repeat split; auto. congruence. }
    unfold in_collective. tauto.
  Qed.

  (** * Settling one box *)

  (* This is counting_by_boxes, for the counter and the columns that the program chose. *)
  Lemma settled_advantage low high a c d :
    let settled := fst (split_box (columns_in_order (Z.of_nat n) low high c) low high) in
    ascending (L :: low) -> find_counter n S L M low high = Some (a, c) ->
    face_by_face_below settled high -> In d all_dice -> in_box low settled d -> advantage d = a.
  Proof.
    intros settled Order Counter Narrower [D Member]%in_all_dice Inside.
    assert (Lengths : length low = n /\ length high = n).
    { destruct Inside as [?%below_length ?%below_length], Member as [[] _].
      apply below_length in Narrower. lia. }
    apply find_counter_best in Counter as [Best <-]; try easy.
    apply ascending_cons in Order as [Order Low]. apply advantage_spec; [exact Member|].
    apply (counting_by_boxes_holds n S L (Some M) low settled _ d Low Best Member Inside).
    apply (columns_suffice (Z.of_nat n) L low high); try apply Inside; try easy.
    now apply settled_dice_agree with high.
  Qed.

  Definition has_n_faces (b : box) : Prop := length (fst b) = n.

  (* No advantage is negative. *)
  Definition is_table (r : rows) : Prop := rises_from (-1) r.

  (* Tightening and splitting keep every die once, and the settled ones go into the row. *)
  Lemma settle_spec b r boxes : has_n_faces b -> settle n S L M widest b = Some (r, boxes) ->
    is_table r /\ Forall has_n_faces boxes /\ forall g, tally g [b] = weigh g r + tally g boxes.
  Proof.
    destruct b as [wide_low wide_high]. unfold settle, has_n_faces. cbn [fst snd]. intros Length.
    assert (Tightened : forall d, ascending d -> sum d = S -> holds d (wide_low, wide_high) =
              match tighten S wide_low wide_high with Some b => holds d b | None => 0 end).
    { intros d D <-. now apply tighten_holds. }
    destruct tighten as [[low high]|] eqn:Tight.
    2: { intros [= <- <-]. repeat split; [easy|]. intros g. apply tally_same.
         intros d D Sum. cbn. now rewrite Tightened. }
    apply tighten_narrows in Tight as [Same%below_length _]. rewrite Same in Length.
    destruct (_ && _) eqn:Tests; [|easy].
    apply andb_prop in Tests as [Order%ascends_from_sound High].
    destruct find_counter as [[a c]|] eqn:Counter; [|easy].
    pose proof (fun d => settled_advantage low high a c d Order Counter) as Advantage.
    set (columns := columns_in_order _ _ _ _) in *.
    pose proof (split_box_narrows low columns high) as Narrows.
    pose proof (fun d Low D => split_box_partitions low d columns Low D high) as Partition.
    destruct split_box as [settled others], Narrows as [Narrower Raised]. cbn [fst] in Advantage.
    intros [= <- <-]. set (dice := box_size _ _ _ _).
    assert (Bounded : at_most M settled).
    { apply (below_at_most M _ _ Narrower). intros x X. rewrite forallb_forall in High.
      now apply Z.leb_le, High. }
    assert (Count : forall g, tally g [(low, settled)] = dice * g a).
    { intros g. apply tally_settled; auto. }
    pose proof (box_size_counts widest S L M low settled Widest Order Bounded : dice = _) as Size.
    split; [|split].
    - destruct (Z.ltb_spec 0 dice); [|easy]. repeat split; [|easy].
      assert (0 <= tally (fun a => a) [(low, settled)]); [|rewrite Count in *; nia].
      unfold tally. induction all_dice as [|d rest IH] in |- *; [easy|].
      cbn [map] in *. rewrite !sum_cons.
      pose proof (proj1 (highest_ge 0 _) : 0 <= advantage d). change (sum []) with 0 in *.
      destruct (holds_cases d low settled) as [[_ ->]|[_ ->]]; lia.
    - revert Raised. apply Forall_impl. intros b Below%below_length. congruence.
    - intros g. rewrite (tally_same g _ ((low, settled) :: others)), tally_cons, Count.
      + destruct (Z.ltb_spec 0 dice); cbn [weigh]; [lia|]. now replace dice with 0 by lia.
      + intros d D Sum. apply ascending_cons in Order as [Order _].
        cbn [map]. rewrite !sum_cons, Tightened, Partition by easy. apply Z.add_0_r.
  Qed.

  (** * All boxes *)

  (* The rows count exactly the dice of the box. *)
  Definition counts (r : rows) (b : box) : Prop := is_table r /\ forall g, weigh g r = tally g [b].

  Lemma add_all_spec count boxes :
    (forall b r, has_n_faces b -> count b = Some r -> counts r b) -> Forall has_n_faces boxes ->
    forall first r, is_table first -> add_all first (map count boxes) = Some r ->
    is_table r /\ forall g, weigh g r = weigh g first + tally g boxes.
  Proof.
    intros Right. induction 1 as [|b boxes B _ IH]; intros first r First; cbn [map add_all].
    - intros [= <-]. split; [easy|]. intros g. rewrite tally_nil. lia.
    - destruct (count b) as [more|] eqn:More; [|easy]. apply Right in More as [Table More]; [|easy].
      intros [Result Sum]%IH; [|now apply add_rows_rises]. split; [easy|].
      intros g. rewrite Sum, add_rows_weigh, More, (tally_cons g b boxes). lia.
  Qed.

  Lemma explore_spec depth : forall b r,
    has_n_faces b -> explore n S L M widest depth b = Some r -> counts r b.
  Proof.
    induction depth as [|depth IH]; intros b r B; [easy|]. cbn [explore].
    destruct settle as [[counted boxes]|] eqn:Settled; [|easy].
    apply settle_spec in Settled as (Table & Boxes & Sum); [|easy].
    intros [Result Rest]%add_all_spec; auto. split; [easy|]. intros g. now rewrite Rest, Sum.
  Qed.

  (* Each die of the collective is counted, or is in one of the open boxes. *)
  Definition accounts (counted : rows) (open : list box) : Prop :=
    is_table counted /\ Forall has_n_faces open
    /\ forall g, weigh g counted + tally g open = tally g [whole].

  Lemma settle_all_spec boxes : forall counted open r rest, accounts counted (boxes ++ open) ->
    settle_all n S L M widest boxes counted open = Some (r, rest) -> accounts r rest.
  Proof.
    induction boxes as [|b boxes IH]; intros counted open r rest Before; [now intros [= <- <-]|].
    cbn [settle_all]. destruct settle as [[more parts]|] eqn:Settled; [|easy]. apply IH.
    destruct Before as (Table & [[B Boxes]%Forall_cons_iff Open]%Forall_app & Sum).
    apply settle_spec in Settled as (More & Parts & Split); [|easy].
    split; [now apply add_rows_rises|]. split; [now rewrite !Forall_app|].
    intros g. rewrite <- Sum, add_rows_weigh, !tally_app, (tally_cons g b boxes), Split. lia.
  Qed.

  Lemma spread_spec depth : forall counted open r rest, accounts counted open ->
    spread n S L M widest depth counted open = Some (r, rest) -> accounts r rest.
  Proof.
    induction depth as [|depth IH]; intros counted open r rest Before; [now intros [= <- <-]|].
    cbn [spread]. destruct open as [|b open]; [now intros [= <- <-]|].
    destruct (_ <? _); [now intros [= <- <-]|].
    destruct settle_all as [[more parts]|] eqn:Settled; [|easy]. apply IH.
    apply settle_all_spec in Settled; [easy|now rewrite app_nil_r].
  Qed.

  Lemma counts_whole r : counts r whole -> is_histogram n S L (Some M) r.
  Proof.
    intros [Table Sum]. set (having a := filter (fun d => advantage d =? a) all_dice).
    assert (Number : forall a, dice_with a r = Z.of_nat (length (having a))).
    { intros a. unfold dice_with, having. rewrite Sum, <- (Z.mul_1_r (Z.of_nat _)), <- sum_map_test.
      apply sum_map_ext. intros d (_ & Inside%in_whole%is_in_box_spec & _)%in_all_dice.
      cbn [map]. unfold holds. rewrite Inside. now destruct (_ =? a). }
    split; [exact (rises_sorted r _ Table)|]. split.
    - intros a k Row. split; [now apply (rises_above r (-1) a k)|]. exists (having a).
      split; [apply NoDup_filter, all_dice_distinct|]. split.
      + intros d. unfold having. rewrite filter_In, in_all_dice, Z.eqb_eq.
        pose proof (advantage_spec d a). tauto.
      + rewrite <- Number. exact (dice_with_row a k r _ Table Row).
    - intros d D. destruct (dice_with_some (advantage d) r) as [k Row].
      + assert (Own : In d (having (advantage d))).
        { apply filter_In. now rewrite in_all_dice, Z.eqb_eq. }
        rewrite Number. now destruct (having _).
      + exists (advantage d), k. split; [exact Row|now apply advantage_spec].
  Qed.

  Lemma count_spec depth counted open r :
    spread n S L M widest depth [] [whole] = Some (counted, open) ->
    add_all counted (map (explore n S L M widest depth) open) = Some r ->
    is_histogram n S L (Some M) r.
  Proof.
    intros (Table & Open & Sum)%spread_spec.
    - intros [Result Rest]%add_all_spec; eauto using explore_spec.
      apply counts_whole. split; [easy|]. intros g. now rewrite Rest.
    - repeat constructor. apply repeat_length.
  Qed.
End Collective.

(** * The bounds that the sum implies *)

(* No die has a face outside least_face and greatest_face. *)
Lemma same_collective n S L cap d (M := greatest_face n S L cap) :
  in_collective n S (least_face n S L M) (Some M) d <-> in_collective n S L cap d.
Proof.
  unfold least_face. split; intros [[Length Bounds] Sum]; (split; [split|]; trivial).
  - intros x X%Bounds. unfold M, greatest_face in X. cbn in X. destruct cap; cbn; lia.
  - assert (Low : at_least L d) by (intros x X%Bounds; destruct cap; cbn in X; lia).
    assert (High : at_most M d).
    { intros x X. pose proof (Unbeatable.within_loose_cap L d Low x X) as Loose. apply Bounds in X.
      rewrite Length, Sum in Loose. unfold M, greatest_face, Unbeatable.loose_cap in *.
      destruct cap; cbn in X; lia. }
    intros x X. pose proof (Low x X). pose proof (High x X).
    destruct (take_face x d) as [others Order]; [now apply count_in|].
    assert (Others : sum others <= Z.of_nat (length others) * M).
    { apply Unbeatable.sum_at_most. intros y Y. apply High. rewrite Order. now right. }
    rewrite (Permutation_length Order) in Length.
    rewrite (Unbeatable.sum_permutation _ _ Order), sum_cons in Sum.
    cbn [length in_bounds] in *. nia.
Qed.

Lemma same_histogram n S L cap L' cap' r :
  (forall d, in_collective n S L cap d <-> in_collective n S L' cap' d) ->
  is_histogram n S L cap r -> is_histogram n S L' cap' r.
Proof.
  intros Same.
  assert (Advantage : forall d a, advantage_is n S L cap d a <-> advantage_is n S L' cap' d a).
  { intros d a. unfold advantage_is, advantage_at_most. now setoid_rewrite Same. }
  unfold is_histogram, exactly. setoid_rewrite Same. now setoid_rewrite Advantage.
Qed.

Theorem proved_counter_holds : proved_counter.
Proof.
  intros n S L cap r. unfold histogram. destruct spread as [[counted open]|] eqn:Spread; [|easy].
  intros Result. apply (same_histogram _ _ _ _ _ _ _ (fun d => same_collective n S L cap d)).
  eapply count_spec; [|exact Spread|exact Result]. lia.
Qed.

Print Assumptions proved_counter_holds.
