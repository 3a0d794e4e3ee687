(* The unbeatable and the listed dice of many collectives.
   tests/outside/proofs.sh compares them with the program's tables. *)
Require Import ZArith List Bool.
From Counterdice Require Import Dice Classification Capped.
From Counterdice.Computed Require Import Unbeatable Listed.
Import ListNotations.
Open Scope Z_scope.

(* The opponents are enumerated once for the whole collective, which is far quicker. *)
Definition unbeatable_dice_under (n : nat) (L M total : Z) : list die :=
  let collective := dice n L M total in filter (fun d => beaten_by_none d collective) collective.

Definition unbeatable_dice (n : nat) (L total : Z) : list die :=
  unbeatable_dice_under n L (loose_cap n L total) total.

Definition listed_dice_under (n : nat) (L M total : Z) : list die :=
  filter (is_listed_under L M) (dice n L M total).

Definition listed_dice (n : nat) (L total : Z) : list die :=
  filter (fun d => is_listed (sequence L d)) (dice n L (loose_cap n L total) total).

Lemma unbeatable_dice_under_spec n L M total d :
  In d (unbeatable_dice_under n L M total) <-> In d (dice n L M total) /\ unbeatable_under L M d.
Proof.
  unfold unbeatable_dice_under. rewrite filter_In, <- is_unbeatable_under_spec.
  split; intros [Hd H]; now destruct (dice_sound _ _ _ _ _ Hd) as (<- & <- & _).
Qed.

Lemma unbeatable_dice_spec n L total d :
  In d (unbeatable_dice n L total)
  <-> In d (dice n L (loose_cap n L total) total) /\ unbeatable L d.
Proof.
  unfold unbeatable_dice.
  rewrite unbeatable_dice_under_spec, <- is_unbeatable_under_spec, <- is_unbeatable_spec.
  split; intros [Hd H]; now destruct (dice_sound _ _ _ _ _ Hd) as (<- & <- & _).
Qed.

Section Tables.
  Variables (faces min_faces sums : list Z).

  (* Each row is a lower bound and a die. *)
  Definition table (select : nat -> Z -> Z -> list die) : list (Z * die) :=
    flat_map (fun n => flat_map (fun L => flat_map (fun total =>
      map (pair L) (select (Z.to_nat n) L total)) sums) min_faces) faces.

  (* Each row is a lower bound, a die and a cap. *)
  Definition capped_table (caps : list Z) (select : nat -> Z -> Z -> Z -> list die) :=
    flat_map (fun M => map (fun row => (row, M)) (table (fun n L => select n L M))) caps.
End Tables.

(* The families of Capped.v that fit a die. *)
Definition families (L M : Z) (d : die) : list bool :=
  [count d M =? 0; is_heavy_top L M d; is_alternating_body L M d; is_a_1_a_plus_1_body L M d].

(* Each family has a die that no other lists, so a comparison that includes these tests them all. *)
Example each_family_is_needed :
  map (families 0 4) [[0; 1; 2]; [0; 4]; [0; 1; 2; 3; 4]; [0; 1; 2; 2; 4; 4; 4]]
  = [[true; false; false; false]; [false; true; false; false];
     [false; false; true; false]; [false; false; false; true]].
Proof. now vm_compute. Qed.

(* These two dice would have a heavy top but for its two exceptions, and they can be beaten. *)
Example each_exception_is_needed :
  forallb (fun '(M, d) => (sum (body M d) <? M) && (E M d <=? count d M)
                          && negb (is_heavy_top 0 M d) && negb (is_unbeatable_under 0 M d))
          [(5, [0; 2; 2; 5; 5; 5]); (6, [0; 3; 6])] = true.
Proof. now vm_compute. Qed.
