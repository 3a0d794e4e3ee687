(* Usage: counter CORES KEY
   Prints the lines of advantages.csv that the extracted Counter.histogram gives for a collective,
   and then its number of dice. *)

(* Tells at most every ten seconds how far a worker is. *)
let progress boxes =
  let last = ref (Unix.time ()) in
  fun place ->
    if Unix.time () -. !last >= 10. then begin
      last := Unix.time ();
      Printf.eprintf "  at box %d of %d\n%!" (place + 1) boxes
    end

(* Starts a process that applies f to every cores-th box from the first-th on. Its results can be
   read in order from the channel. It stops if its parent has gone. *)
let start_worker f boxes cores first =
  let parent = Unix.getpid () and source, sink = Unix.pipe () in
  if Unix.fork () = 0 then begin
    Unix.close source;
    let tell = if first = 0 then progress (List.length boxes) else ignore in
    let results = Queue.create () and channel = Unix.out_channel_of_descr sink in
    boxes |> List.iteri (fun place box ->
      if place mod cores = first then begin
        if Unix.getppid () <> parent then exit 1;
        tell place;
        Queue.add (f box) results
      end);
    Queue.iter (output_value channel) results;
    close_out channel;
    exit 0
  end;
  Unix.close sink;
  Unix.in_channel_of_descr source

(* List.map f boxes, on many cores. If a worker dies, reading its result raises an exception. *)
let map_boxes cores f boxes : Counter.rows option list =
  let workers = Array.init (min cores (List.length boxes)) (start_worker f boxes cores) in
  let read place = input_value workers.(place mod cores) in
  let results = Array.init (List.length boxes) read in
  Array.iter (fun _ -> ignore (Unix.wait ())) workers;
  Array.to_list results

let () =
  let cores = int_of_string Sys.argv.(1) and key = Sys.argv.(2) in
  let cells = Array.of_list (String.split_on_char ',' key) in
  let number place = Z.of_string cells.(place) in
  let faces = Counter.Z.to_nat (number 0) in
  let cap = if cells.(3) = "" then None else Some (number 3) in
  match Counter.histogram (map_boxes cores) faces (number 1) (number 2) cap with
  | None -> exit 1
  | Some rows ->
      List.iter (fun (a, dice) -> Printf.printf "%s,%a,%a\n" key Z.output a Z.output dice) rows;
      Printf.printf "%a\n" Z.output (List.fold_left Z.add Z.zero (List.map snd rows))
