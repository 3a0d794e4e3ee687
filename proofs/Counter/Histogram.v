(* The count by boxes. Statements/ProvedCounter.v says what histogram computes.

   A function here gives None if its fuel runs out or one of its own tests fails. It is not
   proved that this never happens, only that any other result is right. *)
Require Import ZArith List Bool.
From Counterdice Require Import Dice BestCounter Split Tighten BoxSize.
Import ListNotations.
Open Scope Z_scope.

(* Its low and its high. *)
Definition box : Type := die * die.

(* Pairs of an advantage and a number of dice, in ascending order of advantage. *)
Definition rows := list (Z * Z).

Fixpoint add_rows (xs : rows) : rows -> rows :=
  fix with_xs ys :=
    match xs, ys with
    | [], _ => ys
    | _, [] => xs
    | (a, k) :: xs', (b, l) :: ys' =>
        if a <? b then (a, k) :: add_rows xs' ys
        else if b <? a then (b, l) :: with_xs ys'
        else (a, k + l) :: add_rows xs' ys'
    end.

Fixpoint add_all (first : rows) (results : list (option rows)) : option rows :=
  match results with
  | [] => Some first
  | Some more :: rest => add_all (add_rows first more) rest
  | None :: _ => None
  end.

Fixpoint ascends_from (x : Z) (d : die) : bool :=
  match d with
  | [] => true
  | y :: rest => (x <=? y) && ascends_from y rest
  end.

Section Collective.
  (* The faces lie from L to M, which are at most widest values. *)
  Variables (n : nat) (S L M : Z) (widest : nat).

  (* Counts some dice of a box, and gives boxes that hold each of the others once. *)
  Definition settle (b : box) : option (rows * list box) :=
    match tighten S (fst b) (snd b) with
    | None => Some ([], [])
    | Some (low, high) =>
        if ascends_from L low && forallb (fun hi => hi <=? M) high then
          match find_counter n S L M low high with
          | None => None
          | Some (advantage, c) =>
              let columns := columns_in_order (Z.of_nat n) low high c in
              let (settled, boxes) := split_box columns low high in
              let dice := box_size widest S low settled in
              Some (if 0 <? dice then [(advantage, dice)] else [], boxes)
          end
        else None
    end.

  (* Counts all dice of a box, depth first. *)
  Fixpoint explore (depth : nat) (b : box) : option rows :=
    match depth, settle b with
    | Datatypes.S deeper, Some (counted, boxes) => add_all counted (map (explore deeper) boxes)
    | _, _ => None
    end.

  (* Settles each box of a list, and adds to what is counted and to the open boxes. *)
  Fixpoint settle_all (boxes : list box) (counted : rows) (open : list box) :=
    match boxes with
    | [] => Some (counted, open)
    | b :: rest =>
        match settle b with
        | Some (more, parts) => settle_all rest (add_rows counted more) (parts ++ open)
        | None => None
        end
    end.

  (* Goes breadth first, until enough boxes are open to share them evenly among processes. *)
  Fixpoint spread (depth : nat) (counted : rows) (open : list box) : option (rows * list box) :=
    match depth, open with
    | Datatypes.S deeper, _ :: _ =>
        if 5000 <? Z.of_nat (length open) then Some (counted, open) else
        match settle_all open counted [] with
        | Some (counted, open) => spread deeper counted open
        | None => None
        end
    | _, _ => Some (counted, open)
    end.
End Collective.

(* A face is highest when all the others are as low as they may be, and the other way round. *)
Definition greatest_face (n : nat) (S L : Z) (cap : option Z) : Z :=
  let most := S - (Z.of_nat n - 1) * L in
  match cap with Some M => Z.min M most | None => most end.

Definition least_face (n : nat) (S L M : Z) : Z := Z.max L (S - (Z.of_nat n - 1) * M).

(* The argument map_boxes is map, or something that computes the same on many cores. *)
Definition histogram (map_boxes : (box -> option rows) -> list box -> list (option rows))
                     (n : nat) (S L : Z) (cap : option Z) : option rows :=
  let M := greatest_face n S L cap in
  let L := least_face n S L M in
  let widest := Z.to_nat (M - L + 1) in
  (* Each step down raises the sum of low. *)
  let depth := Z.to_nat (S - Z.of_nat n * L + 2) in
  match spread n S L M widest depth [] [(repeat L n, repeat M n)] with
  | Some (counted, open) => add_all counted (map_boxes (explore n S L M widest depth) open)
  | None => None
  end.
