// The classifier loses and repeats no word, and takes one whenever it has room.

(* hierconn *) wire [1:0] \skid.f_count ;
reg [2:0] f_words;

always @(posedge clk)
  f_words <= rst ? 3'd0 : f_words + (list_valid && list_ready) - (word_valid && word_ready);

words_are_counted: assert property (f_words == has_bits + classified_valid + skid.f_count);
takes_a_word_when_it_has_room: assert property (list_ready || f_words >= 2);

fills_up: cover property (f_words == 4);
