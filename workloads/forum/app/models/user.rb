# Someone who can sign in and write.
class User < ApplicationRecord
  has_secure_password

  has_many :topics
  has_many :posts
  has_many :drafts

  validates :username, :name, presence: true

  def initials = name.split.map(&:first).join.upcase
end
