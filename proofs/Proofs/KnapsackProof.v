(* The bound that best_choice gives holds for every choice of items. *)
Require Import ZArith List Bool Lia Permutation.
From Counterdice Require Import Dice Basics Knapsack.
Import ListNotations.
Open Scope Z_scope.

Definition all_spent (u : list partial) : Z := sum (map spent u).
Definition all_lost (u : list partial) : Z := sum (map lost u).

Lemma all_spent_cons x u : all_spent (x :: u) = spent x + all_spent u.
Proof. reflexivity. Qed.

Lemma all_lost_cons x u : all_lost (x :: u) = lost x + all_lost u.
Proof. reflexivity. Qed.

(** * One round *)

(* One of xs spends s, and loses at most l. *)
Definition offers (xs : list partial) (s l : Z) : Prop :=
  Exists (fun x => spent x = s /\ lost x <= l) xs.

Lemma merge_offers s l xs : forall ys,
  offers xs s l \/ offers ys s l -> offers (merge_partials xs ys) s l.
Proof.
  unfold offers. induction xs as [|x xs IHx]; intros ys.
  { destruct ys; cbn; rewrite Exists_nil; tauto. }
  induction ys as [|y ys IHy]; [cbn; rewrite Exists_nil; tauto|].
  cbn [merge_partials] in *. pose proof (IHx (y :: ys)) as KeepY. specialize (IHx ys).
  destruct (Z.ltb_spec (spent x) (spent y)); [rewrite !Exists_cons in *; tauto|].
  destruct (Z.ltb_spec (spent y) (spent x)); [rewrite !Exists_cons in *; tauto|].
  rewrite !Exists_cons.
  intros [[X|X]|[Y|Y]]; auto; left; destruct (Z.leb_spec (lost x) (lost y)); lia.
Qed.

Lemma join_offers limit x ys s l :
  offers ys s l -> lost x + l < limit -> offers (join limit x ys) (spent x + s) (lost x + l).
Proof.
  intros Offer Within. induction Offer as [y ys Y|y ys _ IH]; cbn [join];
    destruct (Z.ltb_spec (lost x + lost y) limit).
  - left. cbn. lia.
  - lia.
  - now right.
  - exact IH.
Qed.

Lemma join_all_offers limit xs ys x s l : In x xs ->
  offers ys s l -> lost x + l < limit -> offers (join_all limit xs ys) (spent x + s) (lost x + l).
Proof.
  intros Member Offer Within. induction xs as [|z xs IH]; [easy|].
  apply merge_offers. destruct Member as [->|Member]; [left; now apply join_offers|right; auto].
Qed.

(* Some item loses no more than the mean. *)
Lemma least_loss_first u : u <> [] -> exists x rest,
  Permutation u (x :: rest) /\ Z.of_nat (length u) * lost x <= all_lost u.
Proof.
  induction u as [|y u IH]; [easy|]. intros _. rewrite all_lost_cons.
  destruct u as [|z u].
  { exists y, []. split; [easy|]. change (all_lost []) with 0. cbn [length]. lia. }
  destruct IH as (x & rest & Order & Least); [easy|]. cbn [length] in *.
  destruct (Z_le_dec (lost y) (lost x)).
  - exists y, (z :: u). split; [easy|nia].
  - exists x, (y :: rest). split; [rewrite Order; constructor|nia].
Qed.

Lemma sum_map_perm {A} (h : A -> Z) u w : Permutation u w -> sum (map h u) = sum (map h w).
Proof. induction 1; cbn [map]; rewrite ?sum_cons; lia. Qed.

(** * All rounds *)

Section Search.
  Variables (n S p q rise : Z) (items : list partial).
  Hypotheses (Rise : 0 <= rise) (Order : p <= q) (Losses : forall x, In x items -> 0 <= lost x).

  Lemma all_lost_nonneg u : incl u items -> 0 <= all_lost u.
  Proof.
    induction u as [|x u IH]; [easy|]. intros [X%Losses U%IH]%incl_cons_inv.
    rewrite all_lost_cons. lia.
  Qed.

  (* xs has a match for any k items that lose less than the limit. *)
  Definition covers (k : nat) (limit : Z) (xs : list partial) : Prop :=
    forall u, incl u items -> length u = k -> all_lost u < limit ->
      offers xs (all_spent u) (all_lost u).

  (* singles has every item that can be the least of k. *)
  Definition has_least (k : nat) (limit : Z) (singles : list partial) : Prop :=
    forall x, In x items -> Z.of_nat k * lost x < limit -> In x singles.

  Lemma covers_one_more k limit singles xs :
    covers k limit xs -> has_least (1 + k) limit singles ->
    covers (1 + k) limit (join_all limit singles xs).
  Proof.
    intros Covers Singles u Items Length Within.
    destruct (least_loss_first u) as (x & rest & Perm & Least); [now intros ->|].
    assert (Parts : incl (x :: rest) items) by (intros y Y; apply Items; now rewrite Perm).
    apply incl_cons_inv in Parts as [X Rest]. pose proof (Losses x X).
    pose proof (Permutation_length Perm) as Shorter. cbn [length] in Shorter.
    rewrite (sum_map_perm spent _ _ Perm : all_spent u = all_spent _), all_spent_cons.
    rewrite (sum_map_perm lost _ _ Perm : all_lost u = all_lost _), all_lost_cons in *.
    apply join_all_offers; [apply Singles|apply Covers|]; auto; lia.
  Qed.

  Lemma fill_improves free best x : loss (fill S p q rise free best x) <= loss best.
  Proof.
    unfold fill. destruct (_ <? 0); [lia|].
    destruct (_ <? loss best) eqn:Better; cbn [loss]; lia.
  Qed.

  Lemma fill_all_improves free xs : forall best,
    loss (fold_left (fill S p q rise free) xs best) <= loss best.
  Proof.
    induction xs as [|x xs IH]; intros best; cbn [fold_left]; [lia|].
    rewrite IH. apply fill_improves.
  Qed.

  Lemma search_improves rounds : forall k singles xs best,
    loss (search n S p q rise rounds k singles xs best)
    <= loss (fold_left (fill S p q rise (n - k)) xs best).
  Proof.
    induction rounds as [|rounds IH]; intros k singles [|x xs] best; cbn [search]; try lia.
    rewrite IH. apply fill_all_improves.
  Qed.

  (* What is left of S when s is spent, and j of the free places take q and the others p. *)
  Definition unspent (s free j : Z) : Z := S - s - free * p - j * (q - p).

  (* No other number j of q leaves less unspent. *)
  Lemma fill_is_best free best x j : 0 <= j <= free -> 0 <= unspent (spent x) free j ->
    loss (fill S p q rise free best x) <= lost x + rise * unspent (spent x) free j.
  Proof.
    unfold fill, unspent. set (spare := S - spent x - free * p). intros J Paid.
    destruct (Z.ltb_spec spare 0); [nia|].
    assert (Most : j * (q - p) <= Z.min free (spare / (q - p)) * (q - p)).
    { destruct (Z.eq_dec p q) as [->|Apart]; [lia|].
      apply Z.mul_le_mono_nonneg_r, Z.min_glb, Z.div_le_lower_bound; lia. }
    destruct (_ <? loss best) eqn:Better; cbn [loss]; nia.
  Qed.

  Lemma fill_all_is_best free xs s l j : offers xs s l -> 0 <= j <= free -> 0 <= unspent s free j ->
    forall best, loss (fold_left (fill S p q rise free) xs best) <= l + rise * unspent s free j.
  Proof.
    intros Offer J Paid. induction Offer as [x xs [<- Less]|x xs _ IH]; intros best; [|apply IH].
    cbn [fold_left]. rewrite fill_all_improves, (fill_is_best free best x j); lia.
  Qed.

  (* If no k items are within the limit, then no more than k are. *)
  Lemma nothing_covers k limit u :
    covers k limit [] -> incl u items -> (k <= length u)%nat -> limit <= all_lost u.
  Proof.
    intros Covers. induction u as [|x u IH]; intros Items Length.
    - apply Z.nlt_ge. intros Within%Covers; [easy|easy|cbn in *; lia].
    - destruct (Nat.eq_dec (length (x :: u)) k).
      + apply Z.nlt_ge. now intros Within%Covers.
      + apply incl_cons_inv in Items as [X%Losses U]. rewrite all_lost_cons.
        cbn [length] in *. specialize (IH U). lia.
  Qed.

  (* The search loses no more than the choice of u, j times q, and otherwise p. *)
  Lemma search_is_best u j (free := n - Z.of_nat (length u)) :
    incl u items -> 0 <= j <= free -> 0 <= unspent (all_spent u) free j ->
    forall rounds k singles xs best, (k <= length u <= k + rounds)%nat ->
      covers k (loss best) xs -> has_least (1 + k) (loss best) singles ->
      loss (search n S p q rise rounds (Z.of_nat k) singles xs best)
      <= all_lost u + rise * unspent (all_spent u) free j.
  Proof.
    intros Items J Paid rounds. induction rounds as [rounds IH] using lt_wf_ind.
    intros k singles xs best Length Covers Singles.
    pose proof (fill_all_improves (n - Z.of_nat k) xs best) as Improves.
    destruct (Z_le_dec (loss best) (all_lost u)); [rewrite search_improves; nia|].
    destruct (Nat.eq_dec (length u) k) as [<-|Longer].
    { rewrite search_improves. apply fill_all_is_best; auto. apply Covers; auto; lia. }
    destruct rounds as [|rounds]; [lia|]. destruct xs as [|x xs].
    { apply (nothing_covers _ _ u) in Covers; auto; lia. }
    cbn [search]. set (better := fold_left _ _ best) in *.
    replace (Z.of_nat k + 1) with (Z.of_nat (1 + k)) by lia. set (fewer := filter _ singles).
    assert (Fewer : has_least (1 + k) (loss better) fewer).
    { intros y Y Within. apply filter_In. split; [apply Singles; auto|apply Z.ltb_lt]; lia. }
    apply IH; try lia.
    - apply covers_one_more; [|exact Fewer]. intros w W Size Within. apply Covers; auto; lia.
    - intros y Y Within. pose proof (Losses y Y). apply Fewer; auto; lia.
  Qed.
End Search.

(** * The bound *)

(* Any choice is some other items u, j items with the face q, and the rest with the face p. *)
Lemma set_aside p q singles e :
  let other x := negb ((spent x =? p) || (spent x =? q)) in
  (forall x, In x singles -> 0 <= lost x) -> incl e singles ->
  exists u j, let free := Z.of_nat (length e) - Z.of_nat (length u) in
    incl u (filter other singles) /\ 0 <= j <= free /\ all_lost u <= all_lost e
    /\ all_spent e = all_spent u + free * p + j * (q - p).
Proof.
  intros other Losses. cbv zeta. induction e as [|x e IH]; [now exists [], 0|].
  intros [X (u & j & Others & J & Lost & Spent)%IH]%incl_cons_inv. pose proof (Losses x X).
  rewrite all_spent_cons, all_lost_cons. cbn [length]. destruct (other x) eqn:Kind.
  - exists (x :: u), j. rewrite all_spent_cons, all_lost_cons. cbn [length].
    split; [|lia]. apply incl_cons; [now apply filter_In|exact Others].
  - apply negb_false_iff, orb_true_iff in Kind as [P%Z.eqb_eq|Q%Z.eqb_eq];
      [exists u, j|exists u, (j + 1)]; (split; [exact Others|lia]).
Qed.

(* The loss of e is at least that of the search, and the line turns losses into values. *)
Theorem best_choice_bounds n S items bound faces e :
  best_choice n S items = Some (bound, faces) ->
  incl e items -> length e = n -> sum (map face e) <= S -> sum (map value e) <= bound.
Proof.
  unfold best_choice. destruct mean_edge as [[p q]|]; [|easy].
  set (rise := value q - value p). set (run := Z.max 1 _). set (base := run * _ - _).
  set (single := fun x : item => _ : partial).
  destruct (_ && _) eqn:Tests; [|easy]. set (best := search _ _ _ _ _ _ _ _ _ _).
  intros [= <- _] Items <- Paid.
  rewrite !andb_true_iff, !Z.leb_le, forallb_forall in Tests.
  destruct Tests as [[Rise Order] Above].
  assert (Losses : forall x, In x (map single items) -> 0 <= lost x) by (intros x X%Above; lia).
  destruct (set_aside (face p) (face q) _ _ Losses (incl_map single Items))
    as (u & j & Others & J & Lost & Spent).
  assert (Line : length (map single e) = length e /\ all_spent (map single e) = sum (map face e)
                 /\ all_lost (map single e) = Z.of_nat (length e) * base + rise * sum (map face e)
                                              - run * sum (map value e)).
  { clear. induction e as [|x e IH]; [cbn; lia|]. cbn [map length].
    rewrite all_spent_cons, all_lost_cons, !sum_cons. cbn [single spent lost]. lia. }
  destruct Line as (Length & AllSpent & AllLost). rewrite Length in *.
  assert (Best : loss best <= all_lost u + rise * (S - sum (map face e))).
  { replace (S - _) with
      (unspent S (face p) (face q) (all_spent u) (Z.of_nat (length e) - Z.of_nat (length u)) j)
      by (unfold unspent; lia).
    eapply search_is_best with (k := 0%nat) (4 := Others); try (unfold unspent; lia).
    - intros x [X _]%filter_In. auto.
    - intros [|] _ Empty _; [now left|easy].
    - now intros x X _. }
  apply Z.div_le_lower_bound; lia.
Qed.
