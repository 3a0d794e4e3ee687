(* How safe the safest die of a collective is.

   Boxes.v defines the collective of the dice with n faces, the sum S, no face below L and perhaps
   a cap. It also defines a die's advantage: the greatest score of such a die against it. *)
Require Import ZArith List.
From Counterdice Require Import Dice Boxes.
Open Scope Z_scope.

(* Some die of the collective has the advantage a, and none has less. *)
Definition least_advantage_is (n : nat) (S L : Z) (cap : option Z) (a : Z) : Prop :=
  (exists d, in_collective n S L cap d /\ advantage_is n S L cap d a)
  /\ forall d b, in_collective n S L cap d -> advantage_is n S L cap d b -> a <= b.

(* From here on, faces start at 0 and have no cap. Division rounds down. *)
Definition has_advantage (n S : Z) (d : die) (a : Z) : Prop :=
  in_collective (Z.to_nat n) S 0 None d /\ advantage_is (Z.to_nat n) S 0 None d a.
Definition has_least_advantage (n S a : Z) : Prop := least_advantage_is (Z.to_nat n) S 0 None a.

(** * The natural collectives, whose sum is that of the standard die (1, ..., n) *)

(* A die with a small advantage has as many faces at v as at n + 1 - v. So none is above n + 1. *)
Definition least_advantage_palindrome : Prop :=
  forall n d a, 1 <= n -> has_advantage n (n * (n + 1) / 2) d a -> a <= n / 2 - 2 ->
    forall v, count d v = count d (n + 1 - v).

Definition least_advantage_lower_bound : Prop :=
  forall n, 1 <= n ->
    exists a, has_least_advantage n (n * (n + 1) / 2) a
              /\ (if Z.even n then n / 2 - 2 else (n - 7) / 2) <= a.

Definition least_advantage_even : Prop :=
  forall n, Z.Even n -> 20 <= n -> has_least_advantage n (n * (n + 1) / 2) (n / 2 - 2).

Definition least_advantage_odd : Prop :=
  forall n, Z.Odd n -> 65 <= n -> has_least_advantage n (n * (n + 1) / 2) ((n - 7) / 2).

(* Those three make up the claim natural-least-advantage. *)
Definition least_advantage_natural : Prop :=
  least_advantage_lower_bound /\ least_advantage_even /\ least_advantage_odd.

(** * Large sums *)

Definition least_advantage_large_sums : Prop :=
  forall n S, 3 <= n -> n * (n * n - 3) / 2 < S -> has_least_advantage n S (n - 2).

(* That range of sums cannot start any earlier. *)
Definition least_advantage_threshold : Prop :=
  forall n, 3 <= n -> exists a, has_least_advantage n (n * (n * n - 3) / 2) a /\ a < n - 2.

(** * The sums of the evenly spaced dice (g - 1, 2g - 1, ..., ng - 1) *)

Definition divided_upwards (a g : Z) : Z := (a + g - 1) / g.

(* This is the least advantage at that sum, and at no greater sum is it less. *)
Definition least_advantage_spaced : Prop :=
  forall n g, 3 <= n -> 2 <= g ->
    let spaced_sum := g * (n * (n + 1) / 2) - n in
    let least := n - divided_upwards n g - divided_upwards (n - 1) g in
    has_least_advantage n spaced_sum least
    /\ forall S d a, spaced_sum <= S -> has_advantage n S d a -> least <= a.
