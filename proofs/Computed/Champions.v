(* Lists a collective, and finds its champions by playing every die against every other. *)
Require Import ZArith List Lia Permutation Sorted.
From Counterdice Require Import Dice Boxes Champion Multisets.
From Counterdice.Computed Require Import Unbeatable.
Import ListNotations.
Open Scope Z_scope.

Definition all_dice (n : nat) (S : Z) : list die :=
  nodup (list_eq_dec Z.eq_dec) (map sort (dice n 0 S S)).

Lemma all_dice_spec n S : lists_collective n S (all_dice n S).
Proof.
  split; [apply NoDup_nodup|]. intros d. unfold all_dice. rewrite nodup_In, in_map_iff. split.
  - intros (e & <- & (Length & Sum & Within)%dice_sound). pose proof (sort_perm e) as Same.
    repeat split; [apply sort_sorted | now rewrite Same | | now rewrite (sum_perm _ _ Same)].
    intros x. rewrite Same. apply Within.
  - intros (Sorted & (Length & Low) & <-).
    destruct (dice_complete n 0 (sum d) d) as (e & Same & Listed); trivial.
    { intros x Face. split; [now apply Low | now apply face_le_sum]. }
    exists e. split; [|easy]. apply sorted_unique; trivial using sort_sorted. now rewrite sort_perm.
Qed.

Definition champions (all : list die) : list die :=
  let totals := map (total_score all) all in
  filter (fun d => let own := total_score all d in forallb (fun total => total <=? own) totals) all.

Lemma champions_spec all d : In d (champions all) <-> is_champion all d.
Proof.
  unfold champions, is_champion. rewrite filter_In, forallb_forall. apply and_iff_compat_l. split.
  - intros Best e Listed. now apply Z.leb_le, Best, in_map.
  - intros Best total (e & <- & Listed)%in_map_iff. now apply Z.leb_le, Best.
Qed.

(* Each row is a number of faces, a sum, a champion and its total score. *)
Definition champion_table (faces sums : list Z) :=
  flat_map (fun '(n, total) => let all := all_dice (Z.to_nat n) total in
              map (fun d => (n, total, d, total_score all d)) (champions all))
           (list_prod faces sums).
