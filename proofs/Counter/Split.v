(* Splits a box into the dice that agree with low in some columns, and boxes of the others.
   Here the column at v is the number of faces below v, and low and high ascend. *)
Require Import ZArith List.
From Counterdice Require Import Dice BestCounter.
Import ListNotations.
Open Scope Z_scope.

(** * The columns that a counter reads. Any order is right, and this one gives few boxes. *)

(* A face v reads the columns at v and v + 1. If low has no face v, the first decides the second.
   Each column comes with the number of its readers. *)
Definition columns_read (low : die) (c : counter) : counter :=
  fold_right (fun '(v, times) rest =>
    add_face v times (add_face (if existsb (Z.eqb v) low then v + 1 else v) times rest)) [] c.

(* A column comes early if many faces read it, if many could rise past it, if it is low, and if
   low has a face just below it. *)
Definition priority (n : Z) (low high : die) (v readers : Z) : Z :=
  let below := faces_below v low in
  let weight := readers * readers * readers * (below - faces_below v high) * (n + n - below) in
  if existsb (Z.eqb (v - 1)) low then weight + weight + weight else weight.

Fixpoint insert_column (v rank : Z) (ranked : list (Z * Z)) : list (Z * Z) :=
  match ranked with
  | (w, other) :: rest =>
      if rank <? other then (w, other) :: insert_column v rank rest else (v, rank) :: ranked
  | [] => [(v, rank)]
  end.

Definition columns_in_order (n : Z) (low high : die) (c : counter) : list Z :=
  map fst (fold_right (fun '(v, readers) => insert_column v (priority n low high v readers))
                      [] (columns_read low c)).

(** * Splitting *)

(* Raises the last face of low that is below v to v. None if no die of the box has it so high. *)
Fixpoint raise (v : Z) (low high : die) : option die :=
  match low, high with
  | lo :: low', hi :: high' =>
      if hd v low' <? v then option_map (cons lo) (raise v low' high')
      else if lo <? v then if v <=? hi then Some (v :: low') else None
      else None
  | _, _ => None
  end.

(* Keeps below v each face that is so in low. *)
Fixpoint keep_below (v : Z) (low high : die) : die :=
  match low, high with
  | lo :: low', hi :: high' => if lo <? v then Z.min hi (v - 1) :: keep_below v low' high' else high
  | _, _ => high
  end.

(* The high of the dice that agree with low in all these columns, and the boxes of the others. *)
Fixpoint split_box (columns : list Z) (low high : die) : die * list (die * die) :=
  match columns with
  | [] => (high, [])
  | v :: later =>
      match raise v low high with
      | None => split_box later low high
      | Some raised =>
          let (settled, boxes) := split_box later low (keep_below v low high) in
          (settled, (raised, high) :: boxes)
      end
  end.
