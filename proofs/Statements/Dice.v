(* Dice, scores and sequences. These are definitions only: nothing is proved here. *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

(* A die is the list of its faces, which are integers, in any order. *)
Definition die := list Z.

Definition sum (l : list Z) : Z := fold_right Z.add 0 l.

(* Wins minus losses of a against b, over all pairs of faces. Z.sgn is 1, 0 or -1. *)
Definition score (a b : die) : Z :=
  sum (map (fun x => sum (map (fun y => Z.sgn (x - y)) b)) a).

Definition at_least (L : Z) (d : die) : Prop := forall x, In x d -> L <= x.

(* No die with as many faces, the same sum and no face below L has a positive score. *)
Definition unbeatable (L : Z) (d : die) : Prop :=
  forall e : die, length e = length d -> sum e = sum d -> at_least L e -> score e d <= 0.

(* How many faces of d equal v. *)
Definition count (d : die) (v : Z) : Z := Z.of_nat (count_occ Z.eq_dec d v).

Definition highest (L : Z) (d : die) : Z := fold_right Z.max L d.

(* The integers a, a+1, ..., b. *)
Definition range (a b : Z) : list Z :=
  map (fun i => a + Z.of_nat i) (seq 0 (Z.to_nat (b - a + 1))).

(* The counts of L, L+1, ... up to the highest face. It may begin with zeros. *)
Definition sequence (L : Z) (d : die) : list Z := map (count d) (range L (highest L d)).
