      * One customer a record, and a trailer at the end.
       01  CUSTOMER-FILE-RECORD.
           05  REC-TYPE                PIC X.
               88  IS-CUSTOMER         VALUE 'C'.
               88  IS-TRAILER          VALUE 'T'.
           05  REC-DATA                PIC X(79).
           05  CUSTOMER REDEFINES REC-DATA.
               10  CUST-ID             PIC 9(9) COMP.
               10  FIRST-NAME          PIC X(12).
               10  LAST-NAME           PIC X(14).
               10  SSN                 PIC 9(9) COMP-3.
               10  BIRTH-DATE          PIC 9(8).
               10  PHONE               PIC X(12) OCCURS 2 TIMES.
               10  STATUS-CODE         PIC X.
               10  BALANCE             PIC S9(7)V99 COMP-3.
               10  FEE                 PIC S9(4)V99.
           05  TRAILER REDEFINES REC-DATA.
               10  CUSTOMER-COUNT      PIC 9(7) COMP-3.
               10  BALANCE-TOTAL       PIC S9(11)V99 COMP-3.
               10  FILLER              PIC X(68).
