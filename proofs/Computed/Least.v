(* Computes the least advantage of a collective by playing every die against every other. *)
Require Import ZArith List Lia Permutation.
From Counterdice Require Import Dice Boxes LeastAdvantage.
From Counterdice.Computed Require Import Unbeatable.
Import ListNotations.
Open Scope Z_scope.

(* The greatest score against d, by an opponent or by d itself. *)
Definition greatest_score (opponents : list die) (d : die) : Z :=
  fold_right (fun e => Z.max (score e d)) (score d d) opponents.

Definition collective (n : nat) (S L : Z) (cap : option Z) : list die :=
  dice n L (match cap with Some M => M | None => loose_cap n L S end) S.

(* An empty collective has no least advantage. *)
Definition least_advantage (n : nat) (S L : Z) (cap : option Z) : option Z :=
  let all := collective n S L cap in
  match map (greatest_score all) all with
  | [] => None
  | a :: others => Some (fold_right Z.min a others)
  end.

(* Each row is a number of faces, a sum, a lower bound, a cap and the least advantage. *)
Definition least_advantages (faces sums min_faces : list Z) (caps : list (option Z)) :=
  flat_map (fun '(n, total, L, cap) =>
              match least_advantage (Z.to_nat n) total L cap with
              | Some a => [(n, total, L, cap, a)]
              | None => []
              end)
           (list_prod (list_prod (list_prod faces sums) min_faces) caps).

Lemma score_permutation e e' d d' : Permutation e e' -> Permutation d d' -> score e d = score e' d'.
Proof.
  intros He Hd. unfold score. rewrite (sum_permutation _ _ (Permutation_map _ He)).
  f_equal. apply map_ext. intros x. now apply sum_permutation, Permutation_map.
Qed.

Lemma greatest_score_spec opponents d :
  (exists e, In e (d :: opponents) /\ score e d = greatest_score opponents d)
  /\ forall e, In e opponents -> score e d <= greatest_score opponents d.
Proof.
  induction opponents as [|x others [(best & Hbest & Hscore) Hbound]].
  - split; [exists d; cbn; auto | easy].
  - cbn [greatest_score fold_right]. fold (greatest_score others d). split.
    + destruct (Z.max_spec (score x d) (greatest_score others d)) as [[_ ->]|[_ ->]];
        [exists best | exists x]; cbn in *; tauto.
    + intros e [<-|He%Hbound]; lia.
Qed.

Lemma minimum_spec a others :
  In (fold_right Z.min a others) (a :: others)
  /\ forall b, In b (a :: others) -> fold_right Z.min a others <= b.
Proof.
  induction others as [|x others [Hin Hbound]]; cbn [fold_right In] in *; [split; lia|]. split.
  - destruct (Z.min_spec x (fold_right Z.min a others)) as [[_ ->]|[_ ->]]; tauto.
  - intros b [Hb|[Hb|Hb]]; [|lia|]; specialize (Hbound b ltac:(tauto)); lia.
Qed.

Section Collective.
  Variables (n : nat) (S L : Z) (cap : option Z).
  Let all := collective n S L cap.

  Lemma collective_sound d : In d all -> in_collective n S L cap d.
  Proof.
    intros (Hlen & Hsum & Hin)%dice_sound. repeat split; trivial.
    intros x Hx%Hin. destruct cap; cbn; lia.
  Qed.

  Lemma collective_complete d :
    in_collective n S L cap d -> exists sorted, Permutation d sorted /\ In sorted all.
  Proof.
    intros [[Hlen Hin] Hsum]. unfold all, collective. rewrite <- Hsum.
    apply dice_complete; [exact Hlen|]. destruct cap; [exact Hin|].
    rewrite <- Hlen. now apply within_loose_cap.
  Qed.

  Lemma advantage_is_greatest_score d :
    in_collective n S L cap d -> advantage_is n S L cap d (greatest_score all d).
  Proof.
    intros Hd. destruct (greatest_score_spec all d) as [(best & Hbest & Hscore) Hbound]. split.
    - intros e (sorted & Hperm & Hsorted)%collective_complete.
      rewrite (score_permutation e sorted d d) by easy. now apply Hbound.
    - exists best. destruct Hbest as [<-|Hbest]; auto using collective_sound.
  Qed.

  Lemma least_advantage_spec :
    match least_advantage n S L cap with
    | Some a => least_advantage_is n S L cap a
    | None => forall d, ~ in_collective n S L cap d
    end.
  Proof.
    unfold least_advantage. fold all. destruct (map _ all) as [|a others] eqn:Hall.
    { intros d (sorted & _ & Hsorted)%collective_complete.
      now rewrite (map_eq_nil _ _ Hall) in Hsorted. }
    destruct (minimum_spec a others) as [Hin Hleast]. rewrite <- Hall in Hin, Hleast. split.
    - apply in_map_iff in Hin as (d & <- & Hd%collective_sound).
      exists d. auto using advantage_is_greatest_score.
    - intros d b (sorted & Hperm & Hsorted)%collective_complete [Hb _].
      rewrite (Hleast _ (in_map _ _ _ Hsorted)).
      destruct (advantage_is_greatest_score sorted) as [_ (e & He & <-)];
        [now apply collective_sound|].
      rewrite <- (score_permutation e e d sorted) by easy. now apply Hb.
  Qed.
End Collective.
