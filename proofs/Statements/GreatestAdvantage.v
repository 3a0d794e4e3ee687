(* How badly a die can lose. Faces start at 0 and have no cap.
   has_advantage n S d a says that d has n faces, the sum S and the advantage a. *)
Require Import ZArith List.
From Counterdice Require Import Dice LeastAdvantage.
Import ListNotations.
Open Scope Z_scope.

(* The die (0, ..., 0, S) has this advantage, and no die has more. *)
Definition greatest_advantage : Prop :=
  forall n S, 3 <= n -> 2 <= S ->
    let greatest := (n - 1) * Z.min S n - n in
    has_advantage n S (repeat 0 (Z.to_nat (n - 1)) ++ [S]) greatest
    /\ forall d a, has_advantage n S d a -> a <= greatest.
