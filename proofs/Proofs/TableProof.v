(* Rows of advantages, and adding them. *)
Require Import ZArith List Lia Sorted.
From Counterdice Require Import Dice BestCounter Histogram.
Import ListNotations.
Open Scope Z_scope.

(* The advantages rise from above a, and each has some dice. *)
Fixpoint rises_from (a : Z) (r : rows) : Prop :=
  match r with
  | [] => True
  | (b, k) :: rest => a < b /\ 0 < k /\ rises_from b rest
  end.

Lemma add_rows_rises xs : forall ys a,
  rises_from a xs -> rises_from a ys -> rises_from a (add_rows xs ys).
Proof.
  induction xs as [|[b k] xs IHx]; intros ys; [now destruct ys|].
  induction ys as [|[c l] ys IHy]; [easy|]. intros a (B & K & Xs) (C & L & Ys). cbn [add_rows] in *.
  destruct (Z.ltb_spec b c); [|destruct (Z.ltb_spec c b)]; (split; [lia|split; [lia|]]).
  - now apply IHx.
  - now apply IHy.
  - replace c with b in * by lia. now apply IHx.
Qed.

(* weigh g r is the total of g over the advantages of the dice that r counts. *)
Lemma add_rows_weigh g xs : forall ys, weigh g (add_rows xs ys) = weigh g xs + weigh g ys.
Proof.
  induction xs as [|[b k] xs IHx]; intros ys; [now destruct ys|].
  induction ys as [|[c l] ys IHy]; [cbn; lia|]. cbn [add_rows] in *.
  destruct (Z.ltb_spec b c); [|destruct (Z.ltb_spec c b)]; cbn [weigh] in *.
  - rewrite IHx. cbn [weigh]. lia.
  - rewrite IHy. lia.
  - replace c with b by lia. rewrite IHx. lia.
Qed.

Lemma rises_above r : forall a b k, rises_from a r -> In (b, k) r -> a < b /\ 0 < k.
Proof.
  induction r as [|[c l] r IH]; [easy|]. intros a b k (C & L & Rest) [[= <- <-]|Later]; [easy|].
  specialize (IH c b k Rest Later). lia.
Qed.

Lemma rises_sorted r : forall a, rises_from a r -> StronglySorted Z.lt (map fst r).
Proof.
  induction r as [|[b k] r IH]; [constructor|]. intros a (_ & _ & Rest).
  constructor; [now apply (IH b)|].
  apply Forall_map, Forall_forall. intros [c l] Row. now apply (rises_above r b c l).
Qed.

(* The number of dice that the rows give the advantage a. *)
Definition dice_with (a : Z) (r : rows) : Z := weigh (fun b => Z.b2z (b =? a)) r.

Lemma dice_with_some a r : dice_with a r <> 0 -> exists k, In (a, k) r.
Proof.
  unfold dice_with. induction r as [|[b k] r IH]; [easy|]. cbn [weigh].
  destruct (Z.eqb_spec b a) as [->|]; cbn [Z.b2z]; intros Some; [exists k; now left|].
  destruct IH as [l Row]; [lia|]. exists l. now right.
Qed.

Lemma dice_with_row a k r : forall least, rises_from least r -> In (a, k) r -> dice_with a r = k.
Proof.
  induction r as [|[b l] r IH]; [easy|]. intros least (_ & _ & Rest) Row.
  change (l * Z.b2z (b =? a) + dice_with a r = k). destruct Row as [[= -> ->]|Row].
  - rewrite Z.eqb_refl. cbn [Z.b2z]. destruct (Z.eq_dec (dice_with a r) 0) as [|Again]; [lia|].
    apply dice_with_some in Again as [l Again%(rises_above r a)]; [lia|easy].
  - pose proof (rises_above r b a k Rest Row). rewrite (IH b Rest Row).
    destruct (Z.eqb_spec b a); cbn [Z.b2z]; lia.
Qed.
