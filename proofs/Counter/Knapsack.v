(* The knapsack: n items, repeats allowed, whose faces add up to at most S, of the greatest value.

   Take a line that lies on or above every item, and passes through two of them, p and q. A choice
   falls short of the line by the losses of its items, and by the slope for each unit of S that it
   leaves unspent. So the search tries other items, one more in each round, and fills up with p
   and q. It drops what has already lost as much as the best choice, and few rounds are needed. *)
Require Import ZArith List Bool.
Import ListNotations.
Open Scope Z_scope.

Record item := { face : Z; value : Z }.

(** * Choosing p and q. Any choice is right, as best_choice tests it. *)

(* The upper hull of items in ascending order, from its highest face down. *)
Fixpoint add_to_hull (hull : list item) (c : item) : list item :=
  match hull with
  | b :: (a :: _) as rest =>
      if (value b - value a) * (face c - face a) <? (value c - value a) * (face b - face a)
      then add_to_hull rest c else c :: hull
  | _ => c :: hull
  end.

(* The ends of the hull's edge over the mean face S / n. *)
Fixpoint edge_over (n S : Z) (q : item) (hull : list item) : item * item :=
  match hull with
  | [] => (q, q)
  | p :: rest => if n * face p <=? S then (p, q) else edge_over n S p rest
  end.

Definition mean_edge (n S : Z) (items : list item) : option (item * item) :=
  match fold_left add_to_hull items [] with
  | [] => None
  | top :: _ as hull => Some (edge_over n S top hull)
  end.

(** * The search *)

(* Some items: the sum of their faces, that of their losses, and the faces. *)
Record partial := { spent : Z; lost : Z; chosen : list Z }.

(* A full choice: its loss, its other items, and how often it has p and q. *)
Record choice := { loss : Z; others : list Z; times_p : Z; times_q : Z }.

(* Merges lists that ascend in what is spent. Of two that spend the same, the better is kept. *)
Fixpoint merge_partials (xs : list partial) : list partial -> list partial :=
  fix with_xs ys :=
    match xs, ys with
    | [], _ => ys
    | _, [] => xs
    | x :: xs', y :: ys' =>
        if spent x <? spent y then x :: merge_partials xs' ys
        else if spent y <? spent x then y :: with_xs ys'
        else (if lost x <=? lost y then x else y) :: merge_partials xs' ys'
    end.

(* Joins x to each of ys, unless they lose the limit or more. *)
Fixpoint join (limit : Z) (x : partial) (ys : list partial) : list partial :=
  match ys with
  | [] => []
  | y :: rest =>
      let both := lost x + lost y in
      if both <? limit
      then {| spent := spent x + spent y; lost := both; chosen := chosen x ++ chosen y |}
           :: join limit x rest
      else join limit x rest
  end.

Definition join_all (limit : Z) (xs ys : list partial) : list partial :=
  fold_right (fun x => merge_partials (join limit x ys)) [] xs.

Section Search.
  (* The faces of p and q, and the loss for a unit that is not spent. *)
  Variables (n S p q rise : Z).

  (* Fills the free places of x with as many q as can be paid for, and keeps the better choice. *)
  Definition fill (free : Z) (best : choice) (x : partial) : choice :=
    let spare := S - spent x - free * p in
    if spare <? 0 then best else
    let j := Z.min free (spare / (q - p)) in
    let filled := lost x + rise * (spare - j * (q - p)) in
    if filled <? loss best
    then {| loss := filled; others := chosen x; times_p := free - j; times_q := j |}
    else best.

  (* Each of xs has k items, and as many free places as there are rounds left. The item that is
     joined last can be the one that loses least, so k + 1 times its loss is below the limit. *)
  Fixpoint search (rounds : nat) (k : Z) (singles xs : list partial) (best : choice) : choice :=
    let best := fold_left (fill (n - k)) xs best in
    match rounds, xs with
    | Datatypes.S fewer, _ :: _ =>
        let singles := filter (fun x => (k + 1) * lost x <? loss best) singles in
        search fewer (k + 1) singles (join_all (loss best) singles xs) best
    | _, _ => best
    end.
End Search.

(* Gives a bound on the value of every choice, and faces that should reach it, each with how often
   it is taken. Only the bound is proved. The caller tests the faces. *)
Definition best_choice (places : nat) (S : Z) (items : list item) : option (Z * list (Z * Z)) :=
  let n := Z.of_nat places in
  match mean_edge n S items with
  | None => None
  | Some (p, q) =>
      let rise := value q - value p in
      let run := Z.max 1 (face q - face p) in
      let base := run * value p - rise * face p in
      let single x :=
        {| spent := face x; lost := base + rise * face x - run * value x; chosen := [face x] |} in
      let singles := map single items in
      if (0 <=? rise) && (face p <=? face q) && forallb (fun x => 0 <=? lost x) singles then
        let singles :=
          filter (fun x => negb ((spent x =? face p) || (spent x =? face q))) singles in
        let only_p :=
          {| loss := rise * (S - n * face p); others := []; times_p := n; times_q := 0 |} in
        let nothing := {| spent := 0; lost := 0; chosen := [] |} in
        let best := search n S (face p) (face q) rise places 0 singles [nothing] only_p in
        Some ((n * base + rise * S - loss best) / run,
              (face p, times_p best) :: (face q, times_q best)
              :: map (fun v => (v, 1)) (others best))
      else None
  end.
