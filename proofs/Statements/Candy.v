(* Candy passing. Students sit in a circle, and at each whistle all who hold two or more
   candies pass one to each neighbour. *)
Require Import ZArith List.
From Counterdice Require Import Dice.
Open Scope Z_scope.

(* A circle is the list of the amounts that the students hold, in the order of their seats. *)
Definition circle := list Z.

Definition students (s : circle) : Z := Z.of_nat (length s).

(* The amount at seat i. Seats are numbered from 0, modulo the number of students. *)
Definition held (s : circle) (i : Z) : Z := nth (Z.to_nat (i mod students s)) s 0.

(* What a student who holds this amount passes to each neighbour. *)
Definition passes (amount : Z) : Z := if 2 <=? amount then 1 else 0.

Definition whistle (s : circle) : circle :=
  map (fun i => held s i - 2 * passes (held s i)
                + passes (held s (i - 1)) + passes (held s (i + 1)))
      (range 0 (students s - 1)).

(* The circle after t whistles. *)
Definition after (t : nat) (s : circle) : circle := Nat.iter t whistle s.

(* From some time on, a whistle changes nobody's amount. *)
Definition settles (s : circle) : Prop := exists t, whistle (after t s) = after t s.

(* Kominers' theorem: with n >= 3 students, every start with at least 3n - 2 candies settles. *)
Definition candy_3n_2 : Prop :=
  forall s : circle, 3 <= students s -> at_least 0 s -> 3 * students s - 2 <= sum s -> settles s.
