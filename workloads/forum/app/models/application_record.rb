# The base of the forum's models.
class ApplicationRecord < ActiveRecord::Base
  primary_abstract_class
end
