(* Which collectives hold an unbeatable die.

   The collective [n,S] is the set of dice with n faces, the sum S and no face below L.
   It is not empty when n * L <= S. Dice have two or more faces, and no upper bound. *)
Require Import ZArith List Permutation.
From Counterdice Require Import Dice.
Open Scope Z_scope.

Definition in_collective (L n S : Z) (d : die) : Prop :=
  Z.of_nat (length d) = n /\ sum d = S /\ at_least L d.

Definition has_unbeatable (L n S : Z) : Prop :=
  exists d, in_collective L n S d /\ unbeatable L d.

(* The collectives [n,S] that the paper's formulas list for L = 0. *)
Definition formulas_0 (n S : Z) : Prop :=
  (n = 2 /\ 0 < S)
  \/ (n = 3 /\ (S = 5 \/ S = 4))
  \/ (exists A, 1 <= A /\ n = 2 * A + 2 /\ S = 2 * A + 3)
  \/ (exists k A B, 1 <= k /\ 0 <= A /\ 0 <= B /\
        n = k * A + k * B /\ S = (k - 1) * k * A + k * k * B)
  \/ (exists k A B, 1 <= k /\ 0 <= A /\ 0 <= B /\
        n = (k + 1) * A + k * B /\ S = k * (k + 1) * A + k * k * B).

(* The same for L = 1. The last formula has k(k+1)B where the paper prints k(k+1)^2 B. *)
Definition formulas_1_corrected (n S : Z) : Prop :=
  (n = 2 /\ 0 < S)
  \/ (n = 3 /\ (S = 8 \/ S = 7))
  \/ (exists A, 1 <= A /\ n = 2 * A + 2 /\ S = 4 * A + 5)
  \/ (exists k A B, 1 <= k /\ 0 <= A /\ 0 <= B /\
        n = k * A + k * B /\ S = k * k * A + k * (k + 1) * B)
  \/ (exists k A B, 1 <= k /\ 0 <= A /\ 0 <= B /\
        n = (k + 1) * A + k * B /\ S = (k + 1) * (k + 1) * A + k * (k + 1) * B).

Definition collectives_any : Prop :=
  forall L n S, 2 <= n -> n * L <= S ->
    (has_unbeatable L n S <-> S = n * L \/ formulas_0 n (S - n * L)).

Definition collectives_0 : Prop :=
  forall n S, 2 <= n -> 0 < S -> (has_unbeatable 0 n S <-> formulas_0 n S).

Definition collectives_1_corrected : Prop :=
  forall n S, 2 <= n -> n <= S -> (has_unbeatable 1 n S <-> formulas_1_corrected n S).

(* The standard die is (1, ..., n). The natural collective is the one with its sum. *)
Definition standard (n : Z) : die := range 1 n.
Definition natural_sum (n : Z) : Z := n * (n + 1) / 2.

Definition natural_0 : Prop :=
  forall n, 3 < n -> ~ has_unbeatable 0 n (natural_sum n).

(* "Permutation a b" says that a and b have the same faces, in some order. *)
Definition natural_1_corrected : Prop :=
  forall n, 2 <= n ->
    in_collective 1 n (natural_sum n) (standard n)
    /\ unbeatable 1 (standard n)
    /\ (n <> 3 -> forall d, in_collective 1 n (natural_sum n) d -> unbeatable 1 d ->
          Permutation d (standard n)).
