(* Coq's kernel runs the count by boxes itself. *)
From Counterdice Require Import SmallTables HistogramProof.

Theorem six_21_holds : six_21.
Proof. apply proved_counter_holds. vm_compute. reflexivity. Qed.

Theorem six_21_from_1_holds : six_21_from_1.
Proof. apply proved_counter_holds. vm_compute. reflexivity. Qed.

Theorem six_21_proper_holds : six_21_proper.
Proof. apply proved_counter_holds. vm_compute. reflexivity. Qed.

Theorem four_10_from_minus_1_holds : four_10_from_minus_1.
Proof. apply proved_counter_holds. vm_compute. reflexivity. Qed.
