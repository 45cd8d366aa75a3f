# Written by hand, so it has no `work`.
paper: {score: 3, comment: Seen on paper.}
program:
  main: final
  work: d10897be3048d1ec37d33ee50cbfa58a
  time: "2027-01-02T09:31:39Z"
  confirmed: true
typed:
  cases:
    cases/two:
      answer: R D
      time: "2027-01-02T09:31:39Z"
    cases/textbook:
      points: 0.5
      comment: A right start.
      time: "2027-01-02T09:31:39Z"
  work: 45865e0cd790db0381e599ad189a4ff3
  time: "2027-01-02T09:31:39Z"
resubmitted:
  score: 1
  work: 144c50b67def424675005976afdfdfe1
  time: "2027-01-02T09:31:39Z"
upload:
  score: 4
  comment: Sent again by mail.
  work: 4aa9e0861a8b0fb37215d5fe42b1a606
  time: "2027-01-02T10:06:46Z"
