CREATE TABLE staff (id smallint PRIMARY KEY, boss smallint REFERENCES staff, name varchar(12) NOT NULL);
CREATE TABLE orders (n integer PRIMARY KEY, seller smallint REFERENCES staff, total numeric(7, 2));
