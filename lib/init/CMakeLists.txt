maskfile_layer(RUNS_ONCE USES base locales values copybook recognise crypto io json filter api rules config engine formats algorithms sql sets)
maskfile_embed_files(../../examples init::shipped_formats init/known_feed.h
                     bai2/format.json edifact/format.json hl7v2/format.json nacha/format.json x12/format.json)
maskfile_embed_files(inventory/data init::inventory_data init/inventory/instance_rules.h)
maskfile_embed_files(sets/words init::set_word_files init/sets/table_names.h)
