(* Counting by boxes: one counter to a box's lowest die gives the advantage of many dice at once. *)
Require Import ZArith List.
From Counterdice Require Import Dice.
Open Scope Z_scope.

(* a and b have equally many faces, and the i-th face of a is at most the i-th face of b. *)
Definition face_by_face_below (a b : die) : Prop := Forall2 Z.le a b.

(* The faces are compared in the order given. That may be ascending, but it need not be. *)
Definition in_box (low high d : die) : Prop :=
  face_by_face_below low d /\ face_by_face_below d high.

(* Column v of a die: how many of its faces are at most v. *)
Definition column (d : die) (v : Z) : Z := Z.of_nat (length (filter (fun x => x <=? v) d)).

Section Collective.
  (* Dice have n faces and the sum S. No face is below L. The cap is either Some M, and then
     no face is above M, or None. *)
  Variables (n : nat) (S L : Z) (cap : option Z).

  Definition in_bounds (x : Z) : Prop :=
    match cap with Some M => L <= x <= M | None => L <= x end.

  (* n faces within the bounds, with any sum. *)
  Definition well_formed (d : die) : Prop := length d = n /\ forall x, In x d -> in_bounds x.

  Definition in_collective (d : die) : Prop := well_formed d /\ sum d = S.

  (* A die's advantage is the greatest score that a die of the collective has against it. *)
  Definition advantage_at_most (d : die) (a : Z) : Prop :=
    forall e, in_collective e -> score e d <= a.
  Definition advantage_is (d : die) (a : Z) : Prop :=
    advantage_at_most d a /\ exists e, in_collective e /\ score e d = a.

  (* c scores most against low, among the dice whose sum is at most S. *)
  Definition best_counter (low c : die) : Prop :=
    well_formed c /\ sum c <= S
    /\ forall e, well_formed e -> sum e <= S -> score e low <= score c low.

  (* Each face x of c reads the columns x and x - 1. Columns below L are left out. *)
  Definition reads (c : die) (v : Z) : Prop := L <= v /\ (In v c \/ In (v + 1) c).
End Collective.

(* Let c be a best counter to the lowest die of a box, and d a die of the collective in that box.
   The sums of low and high are arbitrary. *)
Definition counting_by_boxes : Prop :=
  forall (n : nat) (S L : Z) (cap : option Z) (low high c d : die),
    at_least L low -> best_counter n S L cap low c ->
    in_collective n S L cap d -> in_box low high d ->

    (* 1. The score of c against low bounds the advantage of d. *)
    advantage_at_most n S L cap d (score c low)

    (* 2. It is the advantage of d, if d agrees with low in the columns that c reads. *)
    /\ ((forall v, reads L c v -> column d v = column low v) ->
        advantage_is n S L cap d (score c low))

    (* 3. d agrees with low in every column where high does. *)
    /\ (forall v, column high v = column low v -> column d v = column low v).
