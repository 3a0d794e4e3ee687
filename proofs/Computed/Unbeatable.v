(* Decides whether a die is unbeatable by trying every opponent. No classification is used. *)
Require Import ZArith List Bool Lia Permutation.
From Counterdice Require Import Dice Capped.
Import ListNotations.
Open Scope Z_scope.

(* The ascending dice with n faces from L to M and the given sum.
   The even ones come first, because they are the likeliest to win. *)
Fixpoint dice (n : nat) (L M total : Z) : list die :=
  match n with
  | O => if total =? 0 then [[]] else []
  | S k =>
      let lowest_faces := range (Z.max L (total - Z.of_nat k * M)) (Z.min M (total / Z.of_nat n)) in
      flat_map (fun x => map (cons x) (dice k x M (total - x))) (rev lowest_faces)
  end.

(* No face can be higher than this, so it is a cap that excludes nothing. *)
Definition loose_cap (n : nat) (L total : Z) : Z := total - (Z.of_nat n - 1) * L.

(* This is forallb, but it stops at the first opponent that wins. *)
Definition beaten_by_none (d : die) : list die -> bool :=
  fix go opponents :=
    match opponents with
    | [] => true
    | e :: rest => if score e d <=? 0 then go rest else false
    end.

Definition is_unbeatable_under (L M : Z) (d : die) : bool :=
  beaten_by_none d (dice (length d) L M (sum d)).

Definition is_unbeatable (L : Z) (d : die) : bool :=
  is_unbeatable_under L (loose_cap (length d) L (sum d)) d.

Lemma in_range a b x : In x (range a b) <-> a <= x <= b.
Proof.
  unfold range. rewrite in_map_iff. split.
  - intros (i & <- & Hi). apply in_seq in Hi. lia.
  - intros Hx. exists (Z.to_nat (x - a)). rewrite in_seq. lia.
Qed.

Lemma sum_cons x d : sum (x :: d) = x + sum d.
Proof. reflexivity. Qed.

Lemma sum_permutation d e : Permutation d e -> sum d = sum e.
Proof. induction 1; rewrite ?sum_cons; lia. Qed.

Lemma sum_at_least L d : at_least L d -> Z.of_nat (length d) * L <= sum d.
Proof.
  induction d as [|x d IH]; intros Hlow; [reflexivity|].
  assert (L <= x) by (apply Hlow; now left).
  specialize (IH (fun y Hy => Hlow y (or_intror Hy))).
  rewrite sum_cons. cbn [length]. lia.
Qed.

Lemma sum_at_most M d : (forall x, In x d -> x <= M) -> sum d <= Z.of_nat (length d) * M.
Proof.
  induction d as [|x d IH]; intros Hhigh; [reflexivity|].
  assert (x <= M) by (apply Hhigh; now left).
  specialize (IH (fun y Hy => Hhigh y (or_intror Hy))).
  rewrite sum_cons. cbn [length]. lia.
Qed.

Lemma within_loose_cap L d : at_least L d -> within L (loose_cap (length d) L (sum d)) d.
Proof.
  intros Hlow x Hx. split; [now apply Hlow|].
  destruct (in_split _ _ Hx) as (before & after & ->).
  assert (Hrest : at_least L (before ++ after)).
  { intros y Hy. apply Hlow. rewrite in_app_iff in *. cbn. tauto. }
  apply sum_at_least in Hrest. unfold loose_cap.
  rewrite <- (sum_permutation _ _ (Permutation_middle before after x)), sum_cons.
  rewrite app_length in *. cbn [length]. lia.
Qed.

Lemma lowest_face_first d : forall y, exists x rest,
  Permutation (y :: d) (x :: rest) /\ at_least x rest.
Proof.
  induction d as [|z d IH]; intros y; [now exists y, []|].
  destruct (IH z) as (x & rest & Hperm & Hlow). destruct (Z_le_dec y x).
  - exists y, (x :: rest). split; [now constructor|].
    intros v [<-|Hv]; [|apply Hlow in Hv]; lia.
  - exists x, (y :: rest). split; [rewrite Hperm; constructor|].
    intros v [<-|Hv]; [|apply Hlow in Hv]; lia.
Qed.

Lemma dice_sound n : forall L M total d,
  In d (dice n L M total) -> length d = n /\ sum d = total /\ within L M d.
Proof.
  induction n as [|n IH]; cbn [dice]; intros L M total d Hd.
  - destruct (Z.eqb_spec total 0) as [->|]; [|easy]. now destruct Hd as [<-|[]].
  - apply in_flat_map in Hd as (x & Hx & Hd). apply in_rev, in_range in Hx.
    apply in_map_iff in Hd as (rest & <- & Hrest). apply IH in Hrest as (Hlen & Hsum & Hin).
    rewrite sum_cons. cbn [length]. split; [lia|]. split; [lia|].
    intros y [<-|Hy]; [|apply Hin in Hy]; lia.
Qed.

Lemma dice_complete n : forall L M d, length d = n -> within L M d ->
  exists sorted, Permutation d sorted /\ In sorted (dice n L M (sum d)).
Proof.
  induction n as [|n IH]; intros L M [|y d] Hlen Hin; try discriminate.
  { exists []. cbn. auto. }
  destruct (lowest_face_first d y) as (x & rest & Hperm & Hlow).
  rewrite (Permutation_length Hperm) in Hlen. injection Hlen as Hlen.
  assert (Hfaces : within L M (x :: rest)) by (intros v Hv; apply Hin; now rewrite Hperm).
  destruct (IH x M rest Hlen) as (sorted & Hsorted & Hlisted).
  { intros v Hv. split; [now apply Hlow | apply Hfaces; now right]. }
  exists (x :: sorted). split; [rewrite Hperm; now constructor|].
  rewrite (sum_permutation _ _ Hperm), sum_cons. cbn [dice]. apply in_flat_map. exists x. split.
  - assert (Hhigh := sum_at_most M rest (fun v Hv => proj2 (Hfaces v (or_intror Hv)))).
    rewrite <- in_rev, in_range. specialize (Hfaces x (or_introl eq_refl)).
    apply sum_at_least in Hlow.
    split; [lia|]. apply Z.min_glb; [lia|]. apply Z.div_le_lower_bound; lia.
  - apply in_map. now rewrite Z.add_simpl_l.
Qed.

Lemma is_unbeatable_under_spec L M d : is_unbeatable_under L M d = true <-> unbeatable_under L M d.
Proof.
  unfold is_unbeatable_under. change (beaten_by_none d) with (forallb (fun e => score e d <=? 0)).
  rewrite forallb_forall. split.
  - intros Hall e Hlen Hsum Hin.
    destruct (dice_complete _ L M e Hlen Hin) as (sorted & Hperm & Hsorted).
    rewrite Hsum in Hsorted. apply Hall, Z.leb_le in Hsorted.
    unfold score in *. now rewrite (sum_permutation _ _ (Permutation_map _ Hperm)).
  - intros Hunbeatable e He. apply dice_sound in He. now apply Z.leb_le, Hunbeatable.
Qed.

Lemma is_unbeatable_spec L d : is_unbeatable L d = true <-> unbeatable L d.
Proof.
  unfold is_unbeatable. rewrite is_unbeatable_under_spec.
  split; intros Hunbeatable e Hlen Hsum Hin; apply Hunbeatable; trivial.
  - rewrite <- Hlen, <- Hsum. now apply within_loose_cap.
  - intros x Hx. now apply Hin.
Qed.
