(* Dice whose faces need not be integers.

   The faces and the bound here are rational numbers, not arbitrary real numbers, because the
   real numbers of Coq's standard library rest on axioms. Equality of rationals is written ==. *)
Require Import ZArith QArith List.
From Counterdice Require Import Dice.
Open Scope Q_scope.

Definition rational_die := list Q.

Definition rational_sum (d : rational_die) : Q := fold_right Qplus 0 d.

(* The face x wins, ties or loses against the face y. *)
Definition outcome (x y : Q) : Z :=
  match Qcompare x y with Gt => 1 | Eq => 0 | Lt => -1 end.

(* Wins minus losses of a against b, over all pairs of faces. *)
Definition rational_score (a b : rational_die) : Z :=
  sum (map (fun x => sum (map (fun y => outcome x y) b)) a).

Definition no_face_below (L : Q) (d : rational_die) : Prop := forall x, In x d -> L <= x.
Definition all_faces_are (L : Q) (d : rational_die) : Prop := forall x, In x d -> x == L.

(* Some die with as many faces, the same sum and no face below L has a positive score. *)
Definition beatable (L : Q) (d : rational_die) : Prop :=
  exists e, length e = length d /\ rational_sum e == rational_sum d /\ no_face_below L e
    /\ (0 < rational_score e d)%Z.

Definition real_faces : Prop :=
  forall (L : Q) (d : rational_die), (3 <= length d)%nat -> no_face_below L d ->
    (beatable L d <-> ~ all_faces_are L d).
