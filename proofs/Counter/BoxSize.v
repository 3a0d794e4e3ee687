(* Counts the ascending dice of a box that have the sum S.

   A die adds X to the power of what its sum has over that of low. The count is one coefficient of
   that polynomial. With X a power of two above every coefficient, the polynomial is one integer,
   and the coefficient is one of its digits. *)
Require Import ZArith List.
From Counterdice Require Import Dice.
Import ListNotations.
Open Scope Z_scope.

Section Digits.
  (* No face has more than widest values. X is 2 ^ bits. *)
  Variables (widest : nat) (bits : Z).

  (* For each of x, ..., hi, the polynomial of the dice whose first face is at least that.
     The list later is the same for the other faces. It starts at next or x, whichever is higher. *)
  Fixpoint add_first_face (fuel : nat) (x hi shift next : Z) (later : list Z) : list Z :=
    match fuel with
    | O => []
    | S fuel' =>
        if hi <? x then [] else
        let higher :=
          add_first_face fuel' (x + 1) hi (shift + bits) next
                         (if x <? next then later else tl later) in
        hd 0 higher + Z.shiftl (hd 0 later) shift :: higher
    end.

  Fixpoint polynomials (low high : die) : list Z :=
    match low, high with
    | lo :: low', hi :: high' =>
        add_first_face widest lo hi 0 (hd hi low') (polynomials low' high')
    | [], [] => [1]
    | _, _ => []
    end.
End Digits.

(* At X = 1 the polynomial is the sum of its coefficients, so that bounds each. *)
Definition box_size (widest : nat) (S : Z) (low high : die) : Z :=
  let slack := S - sum low in
  if slack <? 0 then 0 else
  let bits := Z.log2 (hd 0 (polynomials widest 0 low high)) + 1 in
  Z.shiftr (hd 0 (polynomials widest bits low high)) (bits * slack) mod Z.shiftl 1 bits.
