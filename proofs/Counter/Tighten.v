(* Narrows a box to what ascending dice with the sum S can reach. *)
Require Import ZArith List.
From Counterdice Require Import Dice.
Import ListNotations.
Open Scope Z_scope.

(* A face and the m - 1 after it are no lower than it, and share their entries of low and the
   slack. That lowers its limit hi. So far they share most. *)
Fixpoint lower_limit (m most hi : Z) (low : die) : Z :=
  match low with
  | [] => hi
  | lo :: rest =>
      if hi <=? lo then hi else
      let most := most + lo in
      lower_limit (m + 1) most (if most <? m * hi then most / m else hi) rest
  end.

(* The slack is what S has over the sum of low. *)
Fixpoint lower_limits (slack : Z) (low high : die) : die :=
  match low, high with
  | _ :: low', hi :: high' => lower_limit 1 slack hi low :: lower_limits slack low' high'
  | _, _ => high
  end.

(* Negating and reversing the faces keeps them ascending, and exchanges low and high. *)
Definition mirror (d : die) : die := fold_left (fun rest x => - x :: rest) d [].

(* The new low and high, or None if the box has no die. *)
Definition tighten (S : Z) (low high : die) : option (die * die) :=
  let slack := S - sum low in
  if slack <? 0 then None else
  let high := lower_limits slack low high in
  let excess := sum high - S in
  if excess <? 0 then None else
  Some (mirror (lower_limits excess (mirror high) (mirror low)), high).
