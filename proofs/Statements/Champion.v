(* The paper's fifth open question: which dice do best against their whole collective?
   Faces start at 0 and have no cap. in_collective comes from Boxes.v. *)
Require Import ZArith List Sorted.
From Counterdice Require Import Dice Boxes.
Open Scope Z_scope.

(* The list has each die of the collective once, with its faces in ascending order. *)
Definition lists_collective (n : nat) (S : Z) (all : list die) : Prop :=
  NoDup all /\ forall d, In d all <-> StronglySorted Z.le d /\ in_collective n S 0 None d.

Definition total_score (all : list die) (d : die) : Z := sum (map (score d) all).

Definition is_champion (all : list die) (d : die) : Prop :=
  In d all /\ forall e, In e all -> total_score all e <= total_score all d.

(* No two faces differ by more than 1. *)
Definition level (d : die) : Prop := forall x y, In x d -> In y d -> x <= y + 1.

(* The collective can be listed. It has just one champion, and that is level. *)
Definition champion : Prop :=
  forall n S, (3 <= n)%nat -> 0 <= S ->
    (exists all, lists_collective n S all)
    /\ forall all, lists_collective n S all ->
         exists c, level c /\ forall d, is_champion all d <-> d = c.
