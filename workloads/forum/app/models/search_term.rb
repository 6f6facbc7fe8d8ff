# One word of one post: an inverted index that works the same on SQLite and PostgreSQL.
class SearchTerm < ApplicationRecord
  WORD = /[[:alnum:]]{4,40}/

  def self.words_in(text) = text.downcase.scan(WORD).uniq

  def self.rows_for(post_id, text) = words_in(text).map { |word| {word:, post_id:} }
end
