// Counts one card too few in the pile.
// verdict: runtime_error
// smallest: 6 bytes
// cause: no_cards_left.pas:18: This divides by zero
program Baralho;

var
  names, pile: array[0..299] of string;
  taken: array[0..299] of boolean;
  count, card, place, move, step: longint;

begin
  readln(count);
  for card := 0 to count - 1 do readln(names[card]);
  place := count - 1;
  for card := 0 to count - 1 do
  begin
    move := (length(names[card]) - 1) mod (count - card - 1);
    for step := 0 to move do
      repeat
        place := (place + 1) mod count;
      until not taken[place];
    taken[place] := true;
    pile[place] := names[card];
  end;
  for card := 0 to count - 1 do writeln(pile[card]);
end.
