(* Some published tables, as theorems that need no extraction.
   Each pair is an advantage and its number of dice; see is_histogram in ProvedCounter.v. *)
Require Import ZArith List.
From Counterdice Require Import ProvedCounter.
Import ListNotations.
Open Scope Z_scope.

(* The 331 dice of [6,21], with no face below 0. *)
Definition six_21 : Prop :=
  is_histogram 6 21 0 None
    [(2, 3); (3, 14); (4, 16); (5, 9); (6, 38); (7, 18); (8, 13); (9, 44); (10, 13); (11, 6);
     (12, 31); (13, 16); (14, 17); (15, 21); (16, 18); (17, 1); (18, 14); (19, 2); (20, 1);
     (21, 14); (22, 1); (24, 21)].

(* The same with no face below 1. *)
Definition six_21_from_1 : Prop :=
  is_histogram 6 21 1 None
    [(0, 1); (1, 1); (2, 1); (3, 7); (4, 6); (5, 7); (6, 14); (7, 1); (8, 4); (9, 18); (10, 2);
     (11, 1); (12, 7); (13, 6); (14, 6); (15, 8); (16, 4); (18, 5); (21, 5); (24, 6)].

(* The proper dice, whose faces lie from 1 to 6. *)
Definition six_21_proper : Prop :=
  is_histogram 6 21 1 (Some 6)
    [(0, 1); (1, 2); (3, 6); (4, 4); (5, 6); (6, 6); (8, 1); (9, 5); (14, 1)].

(* [4,10], with no face below -1. *)
Definition four_10_from_minus_1 : Prop :=
  is_histogram 4 10 (-1) None
    [(1, 2); (2, 11); (3, 2); (4, 14); (5, 1); (6, 7); (8, 10)].
