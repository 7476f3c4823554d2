       01  LEDGER-RECORD.
           05  RECORD-TYPE             PIC X.
           05  RECORD-DATA             PIC X(99).
           05  ENTRY-DATA REDEFINES RECORD-DATA.
               10  CUST-ID             PIC 9(9) COMP SYNC.
               10  OWNER-CUST-ID       PIC 9(9) COMP-3.
               10  LAST-NAME           PIC X(16).
               10  SSN                 PIC 9(9).
               10  BIRTH-DATE          PIC 9(8) COMP-3.
               10  CHILD-COUNT         PIC 9(2) COMP.
               10  BALANCE             PIC S9(7)V99 COMP-3.
               10  PAY-AMT             PIC S9(5)V99.
               10  FEE-AMT             PIC S9(3)V99
                                       SIGN LEADING SEPARATE.
               10  BONUS-AMT           PIC S9(7)V99 COMP.
               10  TAX-AMT             PIC S9(7)V99 COMP-5.
               10  LOAN-AMT            PIC S9(5)V99 COMP-3 OCCURS 3.
           05  TRAILER-DATA REDEFINES RECORD-DATA.
               10  ENTRY-COUNT         PIC 9(7) COMP-3.
               10  BALANCE-TOTAL       PIC S9(11)V99 COMP-3.
               10  PAY-TOTAL           PIC S9(11)V99.
               10  BONUS-TOTAL         PIC S9(11)V99 COMP.
