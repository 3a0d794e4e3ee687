(* A best counter to the lowest die of a box. *)
Require Import ZArith List Bool.
From Counterdice Require Import Dice Knapsack.
Import ListNotations.
Open Scope Z_scope.

(** * The faces that are worth trying

    Against low, the worth of a face rises only at a face x of low, and at x + 1. An item's value
    is its worth times a point, and a bonus of up to 2 for reading columns that are the same
    throughout the box. The bonus only breaks ties, towards counters that settle many dice. *)

Section Items.
  Variables (M point : Z).

  (* The items between x and next, where low has no face. The faces up to x may rise to reach. *)
  Definition items_between (x next above reach : Z) (rest : list item) : list item :=
    let fixed v := {| face := v; value := above + 1 + 1 |} in
    if next <=? x + 1 then rest
    else if reach <=? x then fixed (x + 1) :: rest
    else {| face := x + 1; value := above + 1 |}
         :: if reach + 1 <? next then fixed (reach + 1) :: rest else rest.

  (* The items from x on. The faces that were passed make x worth at_x, and higher faces above. *)
  Fixpoint items_from (x at_x above reach : Z) (low high : die) : list item :=
    let item_x := {| face := x; value := if reach <=? x then at_x + 1 else at_x |} in
    match low, high with
    | lo :: low', hi :: high' =>
        let tied := above + point in
        if lo =? x then items_from x (at_x + point) (tied + point) hi low' high'
        else item_x :: items_between x lo above reach
               (items_from lo (if reach <? lo then tied + 1 else tied) (tied + point) hi low' high')
    | _, _ => item_x :: items_between x (M + 1) above reach []
    end.
End Items.

(** * Counters, as pairs of a face and how often it occurs *)

Definition counter := list (Z * Z).

Fixpoint add_face (v times : Z) (c : counter) : counter :=
  match c with
  | [] => [(v, times)]
  | (w, more) :: rest =>
      if v =? w then (w, times + more) :: rest else (w, more) :: add_face v times rest
  end.

(* Takes equal faces together, and drops those that do not occur. *)
Definition gather (c : counter) : counter :=
  fold_right (fun '(v, times) rest => if times =? 0 then rest else add_face v times rest) [] c.

Fixpoint weigh (h : Z -> Z) (c : counter) : Z :=
  match c with [] => 0 | (v, times) :: rest => times * h v + weigh h rest end.

(* The number of faces below v, if d ascends. *)
Fixpoint faces_below (v : Z) (d : die) : Z :=
  match d with
  | x :: rest => if x <? v then faces_below v rest + 1 else 0
  | [] => 0
  end.

Section Collective.
  Variables (places : nat) (S L M : Z).

  (* A score against low, and its counter, which is tested to reach the knapsack's bound. *)
  Definition find_counter (low high : die) : option (Z * counter) :=
    let n := Z.of_nat places in
    let point := n + n + 1 in
    let least := - n * point in
    match best_choice places S (items_from M point L (least + 1) least L low high) with
    | None => None
    | Some (bound, faces) =>
        let c := gather faces in
        let score := weigh (fun v => faces_below v low + faces_below (v + 1) low - n) c in
        if forallb (fun '(v, times) => (L <=? v) && (v <=? M) && (0 <=? times)) c
           && (weigh (fun _ => 1) c =? n) && (weigh (fun v => v) c <=? S)
           && (bound <? (score + 1) * point)
        then Some (score, c) else None
    end.
End Collective.
