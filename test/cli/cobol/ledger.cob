      * "ledger write FILE" writes 200 entries and a trailer.
      * "ledger read FILE" prints each entry, and fails unless every
      * number is valid and the trailer agrees with the entries.
       IDENTIFICATION DIVISION.
       PROGRAM-ID. ledger.
       ENVIRONMENT DIVISION.
       INPUT-OUTPUT SECTION.
       FILE-CONTROL.
           SELECT LEDGER ASSIGN USING FILE-NAME
               ORGANIZATION SEQUENTIAL FILE STATUS FILE-STATE.
       DATA DIVISION.
       FILE SECTION.
       FD  LEDGER.
       COPY "ledger.cpy".
       WORKING-STORAGE SECTION.
       01  ACTION-NAME     PIC X(8).
       01  FILE-NAME       PIC X(200).
       01  FILE-STATE      PIC XX.
       01  N               PIC 9(4) VALUE 0.
       01  SIGNUM          PIC S9.
       01  BALANCES        PIC S9(11)V99 VALUE 0.
       01  PAYS            PIC S9(11)V99 VALUE 0.
       01  BONUSES         PIC S9(11)V99 VALUE 0.
       01  SHOWN-ID        PIC 9(9).
       01  SHOWN-AMOUNTS.
           05  SHOWN       PIC -(9)9.99 OCCURS 8.
       01  SURNAMES        PIC X(40) VALUE
           "FENNIMORE OKONKWO   LINDQVIST ABERNATHY ".
       PROCEDURE DIVISION.
           ACCEPT ACTION-NAME FROM ARGUMENT-VALUE
           ACCEPT FILE-NAME FROM ARGUMENT-VALUE
           IF ACTION-NAME = "write"
               PERFORM WRITE-LEDGER
           ELSE
               PERFORM READ-LEDGER
           END-IF
           CLOSE LEDGER
           STOP RUN.

       WRITE-LEDGER.
           OPEN OUTPUT LEDGER
           PERFORM WRITE-ENTRY 200 TIMES
           MOVE "T" TO LEDGER-RECORD
           MOVE N TO ENTRY-COUNT
           MOVE BALANCES TO BALANCE-TOTAL
           MOVE PAYS TO PAY-TOTAL
           MOVE BONUSES TO BONUS-TOTAL
           WRITE LEDGER-RECORD.

       WRITE-ENTRY.
           MOVE "E" TO LEDGER-RECORD
           COMPUTE SIGNUM = 1 - 2 * FUNCTION MOD(N, 2)
           COMPUTE CUST-ID OWNER-CUST-ID = 658698 + N * 2573
           MOVE SURNAMES(1 + 10 * FUNCTION MOD(N, 4):10) TO LAST-NAME
           COMPUTE SSN = 012340001 + N * 2010101
           COMPUTE BIRTH-DATE =
               FUNCTION DATE-OF-INTEGER(128000 + N * 83)
           COMPUTE CHILD-COUNT = FUNCTION MOD(N, 4)
           COMPUTE BALANCE = SIGNUM * (9999999.99 - N * 49999.37)
           COMPUTE PAY-AMT = SIGNUM * (0 - 1200.50 - N * 31.07)
           COMPUTE FEE-AMT = SIGNUM * (999.99 - N * 4.31)
           COMPUTE BONUS-AMT TAX-AMT = SIGNUM * (25.70 + N * 82.24)
           COMPUTE LOAN-AMT(1) LOAN-AMT(3) = 500.25 + N * 17.13
           COMPUTE LOAN-AMT(2) = 0 - LOAN-AMT(1)
           PERFORM ADD-ENTRY
           WRITE LEDGER-RECORD.

       ADD-ENTRY.
           ADD 1 TO N
           ADD BALANCE TO BALANCES
           ADD PAY-AMT TO PAYS
           ADD BONUS-AMT TO BONUSES.

       READ-LEDGER.
           OPEN INPUT LEDGER
           READ LEDGER
           PERFORM UNTIL FILE-STATE NOT = "00" OR RECORD-TYPE NOT = "E"
               PERFORM SHOW-ENTRY
               READ LEDGER
           END-PERFORM
           IF FILE-STATE NOT = "00" OR ENTRY-COUNT NOT = N
               OR BALANCE-TOTAL NOT = BALANCES OR PAY-TOTAL NOT = PAYS
               OR BONUS-TOTAL NOT = BONUSES
               DISPLAY "the trailer is wrong" UPON SYSERR
               MOVE 1 TO RETURN-CODE
           END-IF.

       SHOW-ENTRY.
           IF NOT (OWNER-CUST-ID NUMERIC AND SSN NUMERIC
               AND BALANCE NUMERIC AND PAY-AMT NUMERIC
               AND FEE-AMT NUMERIC AND LOAN-AMT(2) NUMERIC
               AND FUNCTION TEST-DATE-YYYYMMDD(BIRTH-DATE) = 0
               AND CUST-ID = OWNER-CUST-ID)
               DISPLAY "entry " N " is wrong" UPON SYSERR
               MOVE 1 TO RETURN-CODE
           END-IF
           PERFORM ADD-ENTRY
           MOVE CUST-ID TO SHOWN-ID
           MOVE BALANCE TO SHOWN(1)
           MOVE PAY-AMT TO SHOWN(2)
           MOVE FEE-AMT TO SHOWN(3)
           MOVE BONUS-AMT TO SHOWN(4)
           MOVE TAX-AMT TO SHOWN(5)
           MOVE LOAN-AMT(1) TO SHOWN(6)
           MOVE LOAN-AMT(2) TO SHOWN(7)
           MOVE LOAN-AMT(3) TO SHOWN(8)
           DISPLAY SHOWN-ID " " SSN " " LAST-NAME SHOWN-AMOUNTS.
