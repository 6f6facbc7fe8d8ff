ActiveRecord::Schema[7.2].define do
  create_table :users do |t|
    t.string :username, null: false, index: {unique: true}
    t.string :name, null: false
    t.string :password_digest, null: false
    t.integer :posts_count, null: false, default: 0
    t.timestamps
  end

  create_table :categories do |t|
    t.string :name, null: false
    t.string :slug, null: false, index: {unique: true}
    t.string :color, null: false
    t.integer :topics_count, null: false, default: 0
  end

  create_table :topics do |t|
    t.references :category, null: false, foreign_key: true, index: false
    t.references :user, null: false, foreign_key: true
    t.string :title, null: false
    t.integer :posts_count, null: false, default: 0
    t.bigint :last_post_id, null: false, default: 0, index: true
    t.timestamps
    t.index %i[category_id last_post_id]
  end

  create_table :posts do |t|
    t.references :topic, null: false, foreign_key: true, index: false
    t.references :user, null: false, foreign_key: true
    t.integer :number, null: false
    t.text :markdown, null: false
    t.text :html, null: false
    t.timestamps
    t.index %i[topic_id number], unique: true
  end

  create_table :drafts do |t|
    t.references :user, null: false, foreign_key: true, index: false
    t.references :topic, null: false, foreign_key: true, index: false
    t.text :markdown, null: false
    t.integer :revision, null: false, default: 0
    t.timestamps
    t.index %i[user_id topic_id], unique: true
  end

  create_table :search_terms, primary_key: %i[word post_id] do |t|
    t.string :word, null: false
    t.bigint :post_id, null: false
  end
end
