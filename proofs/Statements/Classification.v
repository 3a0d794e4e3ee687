(* The classification of unbeatable dice, for any lower bound L and no upper bound. *)
Require Import ZArith List.
From Counterdice Require Import Dice.
Import ListNotations.
Open Scope Z_scope.

(* The four families. *)
Definition two_faced (s : list Z) : Prop := sum s = 2.
Definition sporadic (s : list Z) : Prop := s = [1; 0; 1; 1] \/ s = [1; 0; 2].
Definition a_1_a_plus_1 (s : list Z) : Prop := exists A, 1 <= A /\ s = [A; 1; A + 1].
Definition alternating (s : list Z) : Prop :=
  exists A B k, 0 <= A /\ 0 <= B /\ s = map (fun i => if Z.even i then A else B) (range 0 k).

Definition listed (s : list Z) : Prop :=
  two_faced s \/ sporadic s \/ a_1_a_plus_1 s \/ alternating s.

(* Two faces are needed: with L = 0 the die [2] is unbeatable, and [0; 0; 1] is not listed. *)
Definition classification : Prop :=
  forall (L : Z) (d : die), (2 <= length d)%nat -> at_least L d ->
    (unbeatable L d <-> listed (sequence L d)).
