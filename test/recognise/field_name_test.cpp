#include "recognise/field_name.h"

#include <initializer_list>

#include "recognise/vocabulary.h"
#include "support/catch.h"

namespace maskfile {
namespace {

void check_names(FieldKind kind, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    INFO(name);
    CHECK(static_cast<int>(kind_of_name(name)) == static_cast<int>(kind));
  }
}

TEST_CASE("names are read in many languages and spellings") {
  using enum FieldKind;
  check_names(kFirstName,
              {"firstName", "CUST-FRST-NM", "Prénom", "VORNA", "primer_nombre", "voornaam", "名", "imię"});
  check_names(kLastName,
              {"NAME_LAST", "nom_de_famille", "apellido_paterno", "Cognome", "NACHN", "姓", "Фамилия"});
  check_names(kFullName,
              {"Kundenname", "nome_cliente", "nombre_completo", "顧客名", "姓名", "성명", "name_on_card"});
  check_names(kBirthDate,
              {"CUSTDOB", "dt_nascimento", "Geburtsdatum", "date de naissance", "生年月日", "GBDAT"});
  check_names(kBirthYear, {"YEAROFBIRTH", "annee_naissance", "Geburtsjahr"});
  check_names(kBirthPlace, {"place_of_birth", "luogo_di_nascita", "birth_city", "Geburtsort"});
  check_names(kStreet, {"Straße", "Strasse", "endereco", "ADDR_LINE1", "Rechnungsadresse", "住所"});
  check_names(kPhone, {"Telefonnummer", "numero_telephone", "HOMEPHONE", "携帯電話番号", "手机号码"});
  check_names(kIdentity, {"Steuer-ID", "codice_fiscale", "personal_id", "tax_code", "身份证号"});
  check_names(kPersonKey, {"customerId", "id_cliente", "Kundennummer", "BENE_ID", "会員番号"});
  check_names(kPay, {"salario", "Bruttogehalt", "annual_income", "年収"});
}

TEST_CASE("the main noun decides, wherever the language puts it") {
  using enum FieldKind;
  check_names(kPlain, {"phone_type", "tipo_telefono", "type_of_phone", "has_phone", "product_name",
                       "nome_produto", "Artikelname", "商品名"});
  check_names(kCity, {"billing_address_city", "ciudad_cliente"});
  check_names(kLabel, {"birth_country", "address_country", "genre"});
  check_names(kThingKey, {"order_id", "codigo_producto", "address_id", "Bestellnummer"});
  check_names(kEventDate, {"account_opened", "data_cadastro", "登録日"});
}

TEST_CASE("a short term is not found inside another word") {
  check_names(FieldKind::kUnknown, {"SP_DEPRESSN", "xlatq", "c7", "field3"});
  CHECK(clues_of_name("MEDREIMB_IP").kind != FieldKind::kSsn);
}

TEST_CASE("a JSON key takes its meaning from the keys above it, past type wrappers") {
  CHECK(kind_of_path("phones[*].value") == FieldKind::kPhone);
  CHECK(kind_of_path("product.name") == FieldKind::kPlain);
  CHECK(kind_of_path("Item.surname.S") == FieldKind::kLastName);
  CHECK(kind_of_path(R"(born."$date"."$numberLong")") == FieldKind::kBirthDate);
  CHECK(kind_of_path("dob.month") == FieldKind::kBirthMonth);
  CHECK(kind_of_path("user.id") == FieldKind::kPersonKey);
}

TEST_CASE("fields that belong together have one owner") {
  CHECK(clues_of_name("billing_city").owner == clues_of_name("BillingPostalCode").owner);
  CHECK(clues_of_name("billing_city").owner != clues_of_name("shipping_city").owner);
}

TEST_CASE("plain spelling drops case and accents") {
  CHECK(plain_spelling("ÉÑŁŻ Straße") == "enlz strasse");
  CHECK(is_word_of(WordClass::kSex, "maennlich"));
}

}  // namespace
}  // namespace maskfile
